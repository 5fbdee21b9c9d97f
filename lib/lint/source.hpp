// Where a thing stands in the map's file, which is whom a finding blames and who can accept it.
#pragma once

#include "lint/findings.hpp"
#include "scene/layer_state.hpp"
#include "scene/object_ids.hpp"

#include <deque>
#include <map>

namespace cellbake::lint {

/// A map, a layer of it, or an object of that layer.
struct Source {
    const tiled::Map* map = nullptr;
    const tiled::Layer* layer = nullptr;
    const tiled::Object* object = nullptr;
    std::bitset<kindNames.size()> accepted{}; ///< By it, or by anything that it lies in.
    bool hasParallax = false;
    const Source* parent = nullptr;

    bool accepts(Kind kind) const { return accepted[std::size_t(kind)]; }
    const tiled::Origin& origin() const;
    const Properties& properties() const;
    std::string label() const;
    Blame blame() const;
    /// Whether a glob matches its name or class, or that of a layer or group that it lies in.
    bool matches(const std::vector<std::string>& globs) const;
    /// The longer side of a tile of its map, in px.
    int tileSide() const { return std::max(map->tileSize.width, map->tileSize.height); }
};

class Sources {
public:
    /// Throws an Error when a property accepts a kind that does not exist.
    explicit Sources(const std::vector<tiled::Map>& maps);

    /// Each map, layer and object, in the order of the file.
    const std::deque<Source>& all() const { return all_; }
    const ObjectIds& idsOf(const tiled::Map& map) const { return ids_.at(&map); }

    /// `id` is the one that the scene has.
    const Source* object(int id) const;
    /// Names need not be unique.
    std::vector<const Source*> layersNamed(const std::string& name) const;

private:
    const Source& add(Source source);
    void addLayers(const std::vector<tiled::Layer>& layers, const Source& parent, ObjectIds& ids);

    std::deque<Source> all_;
    std::map<const tiled::Map*, ObjectIds> ids_;
    std::unordered_map<int, const Source*> objects_;
    std::multimap<std::string, const Source*> layers_;
};

} // namespace cellbake::lint
