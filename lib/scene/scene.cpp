#include "scene/scene.hpp"

#include "core/limits.hpp"
#include "scene/outline_budget.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake {
namespace {

/// Each layer's own outlines, in the order of the layers' names.
std::vector<Outlines> mergedByLayer(const TileColliders& colliders, const CrossingCounter& count,
                                    Workers& workers) {
    const auto& [identity, placed, runs] = colliders;
    std::map<std::string, std::vector<PlacedContour>> byName;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        std::vector<PlacedContour>& own = byName[runs[i].second];
        own.insert(own.end(), placed.data() + runs[i].first,
                   placed.data() + (i + 1 < runs.size() ? runs[i + 1].first : placed.size()));
    }
    std::vector<Outlines> layers;
    for (const auto& [name, own] : byName)
        layers.emplace_back(identity).layer = name;
    workers.forEach(layers.size(), [&](std::size_t i) {
        layers[i].contours = mergedContours(byName.at(layers[i].layer), count);
    });
    return layers;
}

/// An outline keeps its layer's name when merging with the other layers leaves it as it was.
std::vector<Outlines> merged(const TileColliders& colliders, const CrossingCounter& count, Workers& workers) {
    const auto& runs = colliders.runs;
    if (std::ranges::all_of(runs, [&](const auto& run) { return run.second == runs.front().second; }))
        return mergedByLayer(colliders, count, workers);
    std::vector<Contour> together;
    std::vector<Outlines> layers;
    workers.run({[&] { together = mergedContours(colliders.placed, count); },
                 [&] { layers = mergedByLayer(colliders, count, workers); }});
    const std::size_t several = layers.size();
    std::map<std::pair<bool, std::vector<Fixed>>, std::size_t> layerOf;
    for (std::size_t i = 0; i < several; ++i)
        for (Contour& contour : std::exchange(layers[i].contours, {}))
            if (const auto [entry, isNew] =
                    layerOf.try_emplace({contour.closed, std::move(contour.points)}, i);
                !isNew)
                entry->second = several;
    layers.push_back(colliders.identity);
    for (Contour& contour : together) {
        const auto found = layerOf.find({contour.closed, contour.points});
        layers[found == layerOf.end() ? several : found->second].contours.push_back(std::move(contour));
    }
    return layers;
}

} // namespace

const DrawKey* Scene::coverKey(std::size_t plane, std::uint32_t sprite) const {
    const auto found = std::ranges::lower_bound(covers[plane], sprite, {}, &Cover::sprite);
    return found != covers[plane].end() && found->sprite == sprite ? &found->key : nullptr;
}

void checkCellCount(std::int64_t count) {
    if (count > limits::cells)
        throw Error(
            fmt::format("the map needs more than the limit of {} cells; use larger cells", limits::cells));
}

Hasher& addProperties(Hasher& hasher, const Properties& properties) {
    hasher.add(std::uint64_t(properties.size()));
    for (const Property& property : properties)
        addProperties(hasher.add(property.name, property.type, property.customType, property.value),
                      property.members);
    return hasher;
}

Hash zoneKey(const ZoneLabel& label) {
    const TileId tile = label.tile.value_or(TileId{{}, -1});
    return Hasher().add(ownerKey(label), label.name, tile.tileset, tile.id, tile.flips).value();
}

std::vector<Outlines> mergeTileColliders(const Scene& scene, Workers& workers) {
    const CrossingCounter count = mergingLimit(scene.tileColliders);
    std::vector<std::vector<Outlines>> byGroup(scene.tileColliders.size());
    workers.forEach(byGroup.size(),
                    [&](std::size_t i) { byGroup[i] = merged(scene.tileColliders[i], count, workers); });
    std::vector<Outlines> all;
    for (std::vector<Outlines>& group : byGroup)
        std::move(group.begin(), group.end(), std::back_inserter(all));
    return all;
}

CellRange cellsOf(const Scene& scene, const SceneTile& tile) {
    return scene.layout.objectGrid.nearest(
        Grid{scene.layout.objectCell}.cellsUnder(scene.art.rectOf(tile.sprite)));
}

Piece toPiece(const Outlines& owner, const ContourPiece& piece) {
    Piece result{owner.id, owner.className, owner.properties, piece.contour.closed, {}, {},
                 {},       owner.layer,     owner.switchIndex};
    result.points.reserve(piece.contour.points.size());
    for (const Fixed point : piece.contour.points)
        result.points.push_back(point.pixels());
    if (piece.before)
        result.before = piece.before->pixels();
    if (piece.after)
        result.after = piece.after->pixels();
    return result;
}

std::vector<Piece> uncutPieces(const std::vector<Outlines>& shapes, double minEdge) {
    const CutRule oneCell{{{1, 1}}, {}, minEdge};
    std::vector<Piece> pieces;
    for (const Outlines& shape : shapes)
        for (const Contour& contour : shape.contours)
            for (const ContourPiece& piece : cutContour(contour, oneCell))
                pieces.push_back(toPiece(shape, piece));
    return pieces;
}

} // namespace cellbake
