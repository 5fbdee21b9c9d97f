#pragma once

#include "tiled/model.hpp"

#include <functional>
#include <unordered_map>
#include <unordered_set>

namespace cellbake {

/// Gives each object of a map an id that is unique in the whole world.
class ObjectIds {
public:
    /// Knows no object, as for the shapes of a tile, whose references mean nothing in a map.
    ObjectIds() = default;
    /// The map's own ids are kept, raised by `base`.
    ObjectIds(const tiled::Map& map, int base);

    /// An object with no id, or with one that is taken, gets a new one.
    int assign(const tiled::Object& object);
    /// The properties as they are baked: each reference to an object has the id that the object has in the
    /// output, and those that serve only lint are gone.
    Properties withReferences(Properties properties) const;
    /// Calls `visit` for each reference among `properties` to an object that the map does not have.
    void forEachDangling(const Properties& properties,
                         const std::function<void(const Property&)>& visit) const;

    /// Whether a property of the map, of a layer or of an object refers to this one.
    bool isReferredTo(const tiled::Object& object) const { return referred_.contains(&object); }

    int last() const { return base_ + highest_; }

private:
    bool has(const Property& reference) const;
    void addReferred(const Properties& properties);

    int base_ = 0, highest_ = 0;
    std::unordered_map<int, const tiled::Object*> owners_;
    std::unordered_set<const tiled::Object*> referred_;
};

} // namespace cellbake
