#include "lint/places.hpp"

namespace cellbake::lint {
namespace {

/// The solids that always cover the middle of `thing`.
std::vector<const Source*> solidsOver(const Level& level, const Thing& thing) {
    std::vector<const Source*> solids;
    if (!level.isInSolid(thing.centre(), sunk))
        return solids;
    for (const Wall* wall : level.solidsAround(thing.centre()))
        if (!wall->mayBeOpen() || wall->switchIndex == thing.entity.switchIndex)
            solids.push_back(&level.sourceAt(*wall, thing.centre()));
    return solids;
}

/// How far off the map a thing may lie. Scenery is often set round a map, but not far from it.
double leewayOf(const Level& level, const Thing& thing) {
    return thing.isScenery ? length(Box::around(level.grounds.at(thing.source.map).points).size()) / 4 : sunk;
}

} // namespace

std::set<const Thing*> findMisplaced(const Level& level, Findings& findings) {
    const Region ground(level.groundEdges(touching), level.effort.forSteps(), level.workers);
    std::set<const Thing*> misplaced;
    for (const Thing& thing : level.things) {
        if (thing.source.hasParallax) // It is seen elsewhere than where it lies.
            continue;
        bool isOnMap = ground.locate(thing.centre()).has_value();
        if (!isOnMap)
            ground.forEachSpotNear(thing.figure, leewayOf(level, thing),
                                   [&](const Spot&, Vec2) { isOnMap = true; });
        if (!isOnMap) {
            findings.add(Kind::outside, thing.source, thing.centre(), "lies off the map");
            misplaced.insert(&thing);
            continue;
        }
        const auto solids = (thing.isPoint() && !thing.isScenery) || thing.isStart
                                ? solidsOver(level, thing)
                                : std::vector<const Source*>();
        if (solids.empty())
            continue;
        misplaced.insert(&thing);
        const auto blamed = std::find_if(solids.begin(), solids.end(),
                                         [](const Source* solid) { return !solid->accepts(Kind::buried); });
        if (blamed != solids.end())
            findings.add(Kind::buried, thing.source, thing.centre(),
                         "lies inside a solid: " + (*blamed)->label());
    }
    return misplaced;
}

} // namespace cellbake::lint
