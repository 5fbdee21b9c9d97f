#include "lint/lint.hpp"

#include "bake/bake.hpp"
#include "lint/level.hpp"
#include "output/memory_tree.hpp"
#include "render/diagram.hpp"

namespace cellbake::lint {
namespace {

constexpr Pixel reachedColour = rgba(150, 255, 180, 60), unreachedColour = rgba(0, 0, 0, 90),
                openWallColour = rgba(200, 130, 255);

/// True for each pixel whose centre lies in one of `trapezoids`.
std::vector<bool> coveredPixels(const std::vector<Trapezoid>& trapezoids, Size size,
                                const Affine& toPicture) {
    std::vector<bool> covered(size.area());
    const auto firstFrom = [](double edge, int count) {
        return int(std::clamp(std::ceil(edge - 0.5), 0.0, double(count)));
    };
    for (const Trapezoid& trapezoid : trapezoids) {
        const Vec2 left = toPicture(trapezoid.top.from), right = toPicture(trapezoid.top.to);
        for (int x = firstFrom(left.x, size.width); x < firstFrom(right.x, size.width); ++x) {
            const auto rowOf = [&](const Segment& side) {
                const double share = (x + 0.5 - left.x) / (right.x - left.x);
                return firstFrom(toPicture(side.from + (side.to - side.from) * share).y, size.height);
            };
            for (int y = rowOf(trapezoid.top), end = rowOf(trapezoid.bottom); y < end; ++y)
                covered[std::size_t(y) * size.width + x] = true;
        }
    }
    return covered;
}

/// The map, with as much of a margin as shows the findings near it.
Rect areaToShow(const Level& level, const std::vector<Finding>& findings) {
    constexpr double margin = 16;
    Box box;
    for (const auto& [map, ground] : level.grounds)
        box.add(Box::around(ground.points));
    const Box near = box.grown(length(box.size()) / 4);
    for (const Finding& finding : findings)
        if (finding.point && near.contains(*finding.point))
            box.add(Box{*finding.point, *finding.point}.grown(margin));
    return box.pixels();
}

void drawEscape(const Pen& pen, const Escape& escape) {
    for (const std::vector<Vec2>& leg : escape.legs) {
        pen.ring(leg.front(), 0, 4, findingColour);
        pen.withWidth(3).path(leg, false, findingColour);
    }
}

Pixel colourOf(const Wall& wall) {
    if (wall.mayBeOpen())
        return openWallColour;
    return wall.origin == Wall::Origin::drawn ? overlay::objectColour : overlay::tileColour;
}

/// The art is drawn from a bake, as a game would draw it.
loader::BakedMap bakedInMemory(const Job& job, InputFiles& files, SourceImages& images, Workers& workers) {
    BakeJob bakeJob{job.input, {}, job.bakeOptions};
    bakeJob.options.compression = Compression::fast;
    const auto folder = std::make_shared<MemoryTree>();
    Notes forBuild;
    bakeInto(*folder, bakeJob, files, images, workers, forBuild);
    return loader::BakedMap(folder);
}

} // namespace

Image drawPicture(const Job& job, const Report& report, const PictureRequest& request, InputFiles& files,
                  SourceImages& images, Workers& workers) {
    const Level level(job, files, images, workers);
    const std::vector<Trapezoid>& reached = report.reached;
    const Rect area = request.rect.value_or(areaToShow(level, report.findings));
    Diagram diagram =
        Diagram::veiled(bakedInMemory(job, files, images, workers), area, request.scale, workers);
    Image& image = diagram.image;
    const std::vector<bool> isReached = coveredPixels(reached, image.size, diagram.toPicture());
    for (std::size_t i = 0; i < isReached.size() && !reached.empty(); ++i)
        image.values[i] = over(isReached[i] ? reachedColour : unreachedColour, image.values[i]);

    const Pen pen = diagram.pen();
    for (const WallEdge& edge : level.edges)
        pen.line(edge.segment.from, edge.segment.to, colourOf(*edge.wall));
    for (const Thing& thing : level.things) {
        if (thing.source.matches(job.options.scenery) && !thing.isStart)
            continue;
        pen.path(thing.figure.points, thing.figure.closed, overlay::entityColour);
        if (thing.figure.points.size() == 1)
            pen.ring(thing.centre(), 2, 4, overlay::entityColour);
    }
    const Box shown = Box::of(area);
    Box withinBorder = shown.grown(-Diagram::ringRadius / pen.scale());
    withinBorder.add(shown.centre()); // The picture may be smaller than a ring.
    for (const Finding& finding : report.findings) {
        if (finding.escape)
            drawEscape(pen, *finding.escape);
        if (!finding.point)
            continue;
        // What lies far off the map is ringed just inside the nearest border.
        const bool isInPlace = request.rect || shown.contains(*finding.point);
        diagram.ringFinding(isInPlace ? *finding.point : withinBorder.nearest(*finding.point));
    }
    return std::move(image);
}

} // namespace cellbake::lint
