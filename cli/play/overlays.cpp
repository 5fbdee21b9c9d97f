#include "overlays.hpp"

#include "image/over.hpp"
#include "label.hpp"
#include "loader/queries.hpp"
#include "render/overlays.hpp"

#include <numbers>
#include <utility>

namespace cellbake::play {
namespace {

constexpr Pixel cellColour = rgba(255, 255, 255, 190), objectCellColour = rgba(255, 170, 60, 190),
                darkness = rgba(52, 56, 92), stepColour = rgba(255, 255, 255, 220),
                blockedColour = rgba(255, 40, 40), pathColour = rgba(40, 120, 255);

/// In the window's pixels. The names, or the lines, of smaller cells would hide the map.
constexpr double leastNamedCell = 64, leastDrawnCell = 3;

/// In the window's pixels. Between places that are nearer than this, the steps would hide the map.
constexpr double leastDrawnStep = 8;

constexpr int evenRays = 180;
/// In radians: how far to each side of a corner the rays pass that find its shadow's edge.
constexpr double pastCorner = 1e-5;

/// Such as "sand on Ground: speed=0.5".
std::string describe(const std::string& kind, const std::string& layer, const Properties& properties) {
    std::string text = kind + (kind.empty() || layer.empty() ? "" : " on ") + layer;
    const char* separator = text.empty() ? "" : ": ";
    for (const Property& property : properties)
        text += std::exchange(separator, ", ") + property.name +
                (property.isScalar() ? "=" + property.value : "");
    return text;
}

/// Rays all round, and one just past each side of every corner in reach.
std::vector<double> rayAngles(const loader::World& world, Vec2 source, double reach) {
    std::vector<double> angles;
    angles.reserve(evenRays);
    for (int ray = 0; ray < evenRays; ++ray)
        angles.push_back((2.0 * ray / evenRays - 1) * std::numbers::pi);
    for (const loader::Wall wall : wallsTouching(world, Box{source, source}.grown(reach)))
        for (const Vec2 point : wall.piece->points)
            if (const Vec2 way = point - source; length(way) < reach)
                for (const double side : {-pastCorner, pastCorner})
                    angles.push_back(std::atan2(way.y, way.x) + side);
    std::sort(angles.begin(), angles.end());
    return angles;
}

} // namespace

Overlays::Overlays(const loader::World& world, const Camera& camera, Size window)
    : world_(world), camera_(camera), lines_(window, transparent),
      pen_(lines_, camera.view.corner().vec(), camera.zoom, 2) {}

void Overlays::addLabel(Vec2 corner, std::string text, Pixel colour) {
    const Vec2 at = camera_.toScreen(corner);
    const Box box{at, at + Vec2{double(labelWidth(text)), labelHeight}};
    const auto isInTheWay = [&](const Label& other) { return other.box.touches(box); };
    if (!text.empty() && box.touches(Box::of(lines_.rect())) &&
        std::none_of(labels_.begin(), labels_.end(), isInTheWay))
        labels_.push_back({box, std::move(text), colour});
}

void Overlays::addGrid() {
    const Layout& layout = world_.map().layout();
    const Grid grid{layout.cell};
    const auto sideOf = [&](Size cell) { return std::min(cell.width, cell.height) * camera_.zoom; };
    if (layout.objectCell != grid.cell && sideOf(layout.objectCell) >= leastDrawnCell)
        overlay::drawGrid(pen_.withWidth(1), {layout.objectCell}, objectCellColour);
    if (sideOf(grid.cell) >= leastDrawnCell)
        overlay::drawGrid(pen_.withWidth(1), grid, cellColour);
    if (sideOf(grid.cell) >= leastNamedCell)
        grid.cellsUnder(camera_.view).forEach([&](Cell cell) {
            addLabel(grid.rectOf(cell).corner().vec() + Vec2{2, 2}, cellName(cell), white);
        });
}

void Overlays::addOutlines() {
    for (const loader::Wall wall : wallsTouching(world_, camera_.area()))
        overlay::drawPiece(pen_, *wall.piece);
}

void Overlays::addKinds() {
    for (const loader::Wall wall : wallsTouching(world_, camera_.area())) {
        const Piece& piece = *wall.piece;
        const auto isInView = [&](Vec2 point) { return camera_.area().contains(point); };
        if (const auto shown = std::find_if(piece.points.begin(), piece.points.end(), isInView);
            shown != piece.points.end())
            addLabel(*shown, describe(piece.className, piece.layer, piece.properties),
                     piece.id != 0 ? overlay::objectColour : overlay::tileColour);
    }
}

void Overlays::addZones() {
    for (const auto& [key, cell] : world_.cells())
        for (const Zone& zone : cell->zones) {
            overlay::drawZone(pen_, zone);
            if (!zone.rings.empty())
                addLabel(
                    zone.rings.front().front(),
                    describe(zone.name.empty() ? zone.className : zone.name, zone.layer, zone.properties),
                    overlay::zoneColour);
        }
}

void Overlays::addEntities() {
    for (const auto& [id, awake] : world_.entities()) {
        const Entity& entity = *awake.entity;
        overlay::drawEntity(pen_, entity);
        addLabel(entity.box.min - Vec2{0, (labelHeight + 3) / camera_.zoom}, entity.name,
                 overlay::entityColour);
    }
}

void Overlays::addBlocked() {
    const TileGrid& grid = world_.map().grid();
    const double step = std::min(grid.tile.width, grid.tile.height) * camera_.zoom;
    const Pen thin = pen_.withWidth(1);
    forEachPlace(grid.placesUnder(camera_.middleAt(leastOverlaidZoom)).grown(1).clipped(grid.places),
                 [&](Place place) {
                     const Vec2 centre = grid.centreOf(place);
                     if (isBlocked(world_, place))
                         return pen_.ring(centre, 0, int(std::min(step / 5, 12.0)), blockedColour);
                     for (int way = 0; way < grid.directionCount() / 2 && step >= leastDrawnStep; ++way)
                         if (const Place other = grid.neighbour(place, way);
                             !grid.isDiagonal(way) && canStep(world_, place, other))
                             thin.line(centre, grid.centreOf(other), stepColour);
                 });
}

void Overlays::addPath(std::span<const Vec2> stops) {
    pen_.path(stops, false, pathColour);
    pen_.ring(stops.front(), 4, 6, pathColour);
}

void Overlays::drawOn(Screen& screen) const {
    screen.cover(lines_);
    for (const Label& label : labels_)
        drawLabel(screen, label.box.min, label.text, label.colour);
}

void drawLight(Screen& screen, const Camera& camera, const loader::World& world, Vec2 source) {
    const double reach = length(camera.middleAt(leastOverlaidZoom).size()) / 2;
    std::vector<LitPoint> rim;
    for (const double angle : rayAngles(world, source, reach)) {
        const Vec2 direction{std::cos(angle), std::sin(angle)};
        const std::optional<loader::RayHit> hit = castRay(world, source, source + direction * reach);
        const double distance = hit ? hit->distance : reach;
        const Pixel glow = rgba(255, 255, 255, unsigned(255 * std::max(0.0, 1 - distance / reach)));
        rim.push_back({camera.toScreen(source + direction * distance), over(glow, darkness)});
    }
    screen.light({camera.toScreen(source), white}, rim, darkness);
}

} // namespace cellbake::play
