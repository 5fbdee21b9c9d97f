// Maps with walls of every kind, baked in memory, and the plain geometry to hold the loader against.
#pragma once

#include "geometry/figure.hpp"
#include "loader/streamer.hpp"
#include "support/dice.hpp"
#include "support/memory_project.hpp"

namespace cellbake {

/// Bakes the project, and opens what that gives.
inline loader::BakedMap bakedMapOf(MemoryProject& project, const std::set<Stage>& stages = {Stage::objxml}) {
    struct Source : FileSource {
        std::map<std::string, std::string> files;
        std::string read(const std::string& name) const override { return files.at(name); }
    };
    project.job.stages = stages;
    project.bake();
    const auto source = std::make_shared<Source>();
    source->files = project.output->files;
    return loader::BakedMap(source);
}

/// Its tiles are 1, a block; 2, a slope; 3, a line along the top; and 4, a small box.
inline constexpr std::string_view wallTiles =
    R"(<tileset name="walls" firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>)"
    R"(<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>)"
    R"(<tile id="1"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>)"
    R"(<tile id="2"><objectgroup><object><polyline points="0,0 16,0"/></object></objectgroup></tile>)"
    R"(<tile id="3"><objectgroup><object x="5" y="3" width="7" height="8"/></objectgroup></tile></tileset>)";

inline std::string mapText(Size size, std::string_view layers,
                           std::string_view grid = R"(orientation="orthogonal" tileheight="16")") {
    return fmt::format(R"(<map width="{}" height="{}" tilewidth="16" {}>{}{}</map>)", size.width, size.height,
                       grid, wallTiles, layers);
}

/// Each number gives another orientation or way of staggering, and after 11 they repeat.
inline std::string gridAttributes(unsigned number) {
    const unsigned kind = number % 11;
    if (kind < 3)
        return std::array{R"(orientation="orthogonal" tileheight="16")",
                          R"(orientation="isometric" tileheight="9")",
                          R"(orientation="oblique" tileheight="14" skewx="5" skewy="-3")"}
            .at(kind);
    return fmt::format(
        R"(orientation="{}" tileheight="18" hexsidelength="6" staggeraxis="{}" staggerindex="{}")",
        kind < 7 ? "staggered" : "hexagonal", kind & 1 ? "x" : "y", kind & 2 ? "odd" : "even");
}

/// One place in `rarity` has a tile, which may be flipped.
inline std::string randomTileLayer(Dice& dice, std::string_view name, Size size, int rarity) {
    std::string gids;
    for (std::size_t i = 0; i < size.area(); ++i) {
        const std::uint32_t tile = dice.whole(1, 4), flips = dice.bits() & 0xC0000000;
        gids += fmt::format("{}{}", i == 0 ? "" : ",", dice.whole(1, rarity) == 1 ? tile | flips : 0);
    }
    return MemoryProject::layer(fmt::format(R"(name="{}")", name), gids, size.width, size.height);
}

/// Rectangles, ellipses, polygons that may cross themselves, lines and tile objects.
inline std::string randomObjectLayer(Dice& dice, std::string_view name, double side, int count) {
    std::string objects;
    for (int i = 0; i < count; ++i) {
        std::string points = "0,0";
        for (int more = dice.whole(2, 4); more > 0; --more) {
            const Vec2 point = dice.within({{-90, -90}, {90, 90}});
            points += fmt::format(" {:.3f},{:.3f}", point.x, point.y);
        }
        const int kind = dice.whole(0, 4), turn = dice.whole(0, 1) * 25;
        const Vec2 at = dice.within({{-20, -20}, {side, side}}), size = dice.within({{3, 3}, {90, 90}});
        objects += fmt::format(
            R"(<object {} x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" rotation="{}">{}</object>)",
            kind == 0 ? R"(gid="4")" : "", at.x, at.y, size.x, size.y, turn,
            kind < 2    ? ""
            : kind == 2 ? "<ellipse/>"
                        : fmt::format(R"(<poly{} points="{}"/>)", kind == 3 ? "gon" : "line", points));
    }
    return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", name, objects);
}

/// The layers named "gate" are separate.
inline void setRandomWalls(MemoryProject& project, unsigned seed) {
    Dice dice(seed);
    const Size size{dice.whole(34, 44), dice.whole(34, 44)};
    std::string layers = randomTileLayer(dice, "rocks", size, dice.whole(5, 20));
    layers += randomTileLayer(dice, "gate", size, 30);
    layers += randomObjectLayer(dice, "shapes", size.width * 14, 20);
    layers += randomObjectLayer(dice, "gate", size.width * 14, 6);
    project.sources->files["/map.tmx"] = mapText(size, layers, gridAttributes(seed));
    project.job.options.separateLayers = {"gate"};
    project.job.options.objectCell = {100, 70};
    project.job.options.minEdge = 0;
}

/// The shapes as they were drawn and placed: not merged, cut or indexed.
class DrawnWalls {
public:
    DrawnWalls(const Scene& scene, bool hasSeparateLayers) {
        const auto add = [&](const Contour& contour, Fixed shift, int switchIndex) {
            if (switchIndex != noSwitch && !hasSeparateLayers)
                return;
            Figure figure{{}, contour.closed};
            for (const Fixed point : contour.points)
                figure.points.push_back((point + shift).pixels());
            shapes_.emplace_back(Box::around(figure.points), figure);
        };
        for (const Outlines& outlines : scene.objectOutlines)
            for (const Contour& contour : outlines.contours)
                add(contour, {}, outlines.switchIndex);
        for (const TileColliders& group : scene.tileColliders)
            for (const PlacedContour& placed : group.placed)
                add(*placed.contour, placed.shift, group.identity.switchIndex);
        for (const SceneEntity& added : scene.entities)
            for (const Piece& collider : added.entity.colliders) {
                Contour contour{{}, collider.closed};
                for (const Vec2 point : collider.points)
                    contour.points.push_back(Fixed::nearest(point));
                add(contour, {}, added.entity.switchIndex);
            }
    }

    std::vector<Figure> near(const Box& area) const {
        std::vector<Figure> figures;
        for (const auto& [bounds, figure] : shapes_)
            if (bounds.touches(area))
                figures.push_back(figure);
        return figures;
    }

private:
    std::vector<std::pair<Box, Figure>> shapes_;
};

/// From `line` to the nearest side of the figures.
inline double clearanceOf(const Segment& line, const std::vector<Figure>& figures) {
    double least = Box::infinity;
    for (const Figure& figure : figures)
        for (const Segment& side : figure.sides())
            if (side.bounds().grown(20).touches(line.bounds()))
                least = std::min(least, lengthOf(shortestBetween(side, line)));
    return least;
}

inline bool liesInSolid(Vec2 point, const std::vector<Figure>& figures) {
    int turns = 0;
    for (const Figure& figure : figures)
        if (figure.closed) {
            if (clearanceOf({point, point}, {figure}) < 0.002)
                return true;
            turns += windingOf(figure.points, point);
        }
    return turns > 0;
}

} // namespace cellbake
