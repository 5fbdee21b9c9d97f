// Counts the names that a set of maps use. It serves to check options for typing mistakes, and to guess
// options.
#pragma once

#include "tiled/model.hpp"

#include <map>
#include <set>

namespace cellbake {

enum class NameKind {
    tileLayer,
    imageLayer,
    objectLayer,
    group,
    drawnLayer, ///< A tile layer, image layer or group that shows something.
    shapeLayer, ///< An object layer of nothing but unnamed shapes, which block by default.
    layerClass,
    layerPath, ///< With its groups, such as "/inn/roof".
    tileClass,
    objectClass,
    layerFlag, ///< A property that is true.
    tileFlag,
    entity,  ///< The name of an object, or else its class.
    setting, ///< NAME=VALUE of a property.
    tileset,
    layerTileset, ///< LAYER/TILESET for each tile layer and tileset of a map.
};

class NameCensus {
public:
    using Counts = std::map<std::string, std::size_t>;

    NameCensus() = default;
    /// A large map has very many settings, so they are counted only when asked for.
    explicit NameCensus(const std::vector<tiled::Map>& maps, bool countsSettings = false);

    void add(const NameCensus& other);

    Counts namesOf(const std::set<NameKind>& kinds) const;

    /// The classes of unnamed shapes, by the name of their layer.
    const std::map<std::string, Counts>& shapeClasses() const { return shapeClasses_; }

private:
    void count(NameKind kind, const std::string& name);
    void countFlags(NameKind kind, const Properties& properties);
    void countSettings(const Properties& properties);
    void countObjects(const tiled::Layer& layer);
    /// Gives whether the layer shows anything.
    bool countLayer(const tiled::Layer& layer, bool isInVisibleGroup, const std::string& groupPath);

    bool countsSettings_ = false;
    std::map<NameKind, Counts> names_;
    std::map<std::string, Counts> shapeClasses_;
};

} // namespace cellbake
