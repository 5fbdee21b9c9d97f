#include "lint/checks.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake::lint {
namespace {

/// Text, a backdrop, or a picture that the game has nothing to tell apart by. These are often set round a
/// map.
bool isOnlySeen(const Source& source) {
    const tiled::Object& object = *source.object;
    return object.shape == tiled::Shape::text || source.hasParallax ||
           (object.shape == tiled::Shape::tile && object.name.empty() && object.className.empty() &&
            std::all_of(object.properties.begin(), object.properties.end(), servesOnlyLint));
}

/// What one click with Tiled's rectangle tool leaves behind.
bool isStrayClick(const Source& source) {
    const tiled::Object& object = *source.object;
    return object.shape == tiled::Shape::rectangle && object.size == Vec2{} && object.name.empty() &&
           object.className.empty() && object.properties.empty();
}

/// An area that is no further from the map than it is long, such as an exit or a pit, is there to be entered.
bool linesEdge(const Level& level, const Thing& thing) {
    const Vec2 size = thing.box().size();
    return thing.source.object->shape != tiled::Shape::tile &&
           level.isOnMap(thing.figure, std::max(size.x, size.y));
}

} // namespace

void findMisplaced(const Level& level, const Tour* tour, Findings& findings) {
    const Options& options = level.options;
    const std::string body = fmt::format("a body {} px wide", numberText(2 * level.body));
    const bool hasSeveralStarts = std::ranges::count_if(level.things, &Thing::isStart) > 1;
    for (const Thing& thing : level.things) {
        const Source& source = thing.source;
        const auto report = [&](Kind kind, std::string message) {
            findings.push_back({kind, source.blame(), thing.centre(), std::move(message)});
        };
        if (!thing.isStart && source.matches(options.scenery))
            continue;
        const bool mustBeReached = thing.isStart || source.matches(options.reach);
        if (!level.isOnMap(thing.figure)) {
            if (isStrayClick(source) && (!thing.isStart || hasSeveralStarts))
                continue;
            if (mustBeReached || !(isOnlySeen(source) || linesEdge(level, thing)))
                report(Kind::outside, "lies off the map");
            continue;
        }
        if (!mustBeReached)
            continue;
        if (const Source* solid =
                options.off.contains(Kind::buried) ? nullptr : level.solidOver(thing.figure, &thing)) {
            if (!solid->accepts(Kind::buried))
                report(Kind::buried, "lies inside a solid: " + solid->label());
        } else if (tour && thing.isStart) {
            if (!tour->floor().landing(thing.figure))
                report(Kind::buried, "has no room for " + body);
        } else if (tour && tour->isStarted() && !tour->touches(thing.figure)) {
            report(Kind::unreachable, "cannot be reached by " + body);
        }
    }
}

} // namespace cellbake::lint
