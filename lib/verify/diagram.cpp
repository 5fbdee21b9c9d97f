#include "verify/diagram.hpp"

#include "image/blend.hpp"
#include "render/render.hpp"

#include <numbers>

namespace cellbake {
namespace {

constexpr Pixel backdropColour = rgba(40, 40, 48), veilColour = rgba(0, 0, 0, 70),
                gridColour = rgba(255, 255, 255, 110), objectColour = rgba(255, 230, 0),
                tileColour = rgba(255, 150, 40), cutColour = white, entityColour = rgba(0, 230, 255),
                zoneColour = rgba(90, 255, 120), findingColour = rgba(255, 0, 0);

class Pen {
public:
    Pen(Image& image, Vec2 origin, double scale) : image_(image), origin_(origin), scale_(scale) {}

    void line(Vec2 from, Vec2 to, Pixel colour) const {
        from = (from - origin_) * scale_;
        Vec2 span = (to - origin_) * scale_ - from;
        // One pixel for each step along the longer axis, and only the steps that cross the picture.
        const auto axis = std::abs(span.x) >= std::abs(span.y) ? &Vec2::x : &Vec2::y;
        if (span.*axis < 0) {
            from = from + span;
            span = span * -1;
        }
        const double first = std::max(0.0, -(from.*axis)),
                     last = std::min(span.*axis, image_.size.vec().*axis - from.*axis);
        for (int step = 0; first + step <= last; ++step)
            plot(from + span * (span.*axis > 0 ? (first + step) / span.*axis : 0), colour);
    }

    void path(std::span<const Vec2> points, bool closed, Pixel colour) const {
        for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
            line(points[(i + points.size() - 1) % points.size()], points[i], colour);
    }

    /// The radii are in pixels of the picture.
    void ring(Vec2 centre, int inner, int outer, Pixel colour) const {
        for (int y = -outer; y <= outer; ++y)
            for (int x = -outer; x <= outer; ++x)
                if (const int squared = x * x + y * y; squared >= inner * inner && squared <= outer * outer)
                    plot((centre - origin_) * scale_ + Point{x, y}.vec(), colour);
    }

private:
    void plot(Vec2 at, Pixel colour) const {
        if (at.x >= 0 && at.y >= 0 && at.x < image_.size.width && at.y < image_.size.height)
            image_.at(int(at.x), int(at.y)) = over(colour, image_.at(int(at.x), int(at.y)));
    }

    Image& image_;
    Vec2 origin_;
    double scale_;
};

void drawGrid(const Pen& pen, const Grid& grid, const Rect& rect, double scale) {
    constexpr double closestLines = 4;
    if (std::min(grid.cell.width, grid.cell.height) * scale < closestLines)
        return;
    const auto [first, last] = grid.cellsUnder(rect);
    const Box box = Box::of(rect);
    for (int column = first.column; column <= last.column; ++column)
        pen.line({double(column) * grid.cell.width, box.min.y}, {double(column) * grid.cell.width, box.max.y},
                 gridColour);
    for (int row = first.row; row <= last.row; ++row)
        pen.line({box.min.x, double(row) * grid.cell.height}, {box.max.x, double(row) * grid.cell.height},
                 gridColour);
}

void drawObjects(const Pen& pen, const CellObjects& objects) {
    for (const Zone& zone : objects.zones)
        for (const std::vector<Vec2>& ring : zone.rings)
            pen.path(ring, true, zoneColour);
    for (const Piece& piece : objects.pieces) {
        pen.path(piece.points, piece.closed, piece.id != 0 ? objectColour : tileColour);
        if (!piece.closed && piece.before)
            pen.ring(piece.points.front(), 0, 2, cutColour);
    }
    for (const Entity& entity : objects.entities) {
        const auto [min, max] = entity.box;
        const std::vector<Vec2> corners{min, {max.x, min.y}, max, {min.x, max.y}};
        pen.path(entity.points.empty() ? corners : entity.points, entity.shape != "polyline", entityColour);
        if (min == max)
            pen.ring(min, 2, 4, entityColour);
        for (const Piece& collider : entity.colliders)
            pen.path(collider.points, collider.closed, tileColour);
    }
}

} // namespace

Image drawVerdict(const Verdict& verdict, std::optional<Rect> rect, std::optional<double> scale,
                  Workers& workers) {
    constexpr double longestSide = 4096;
    const Folder& folder = verdict.folder.value();
    const Rect area = rect.value_or(folder.manifest.layout.bounds);
    const double zoom = scale.value_or(std::min(1.0, longestSide / std::max(area.width(), area.height())));
    Image image = render(loader::BakedMap(folder.source),
                         {.time = 0, .rect = area, .scale = zoom, .skipDamaged = true}, workers);
    for (Pixel& pixel : image.values)
        pixel = over(veilColour, over(pixel, backdropColour));

    const Pen pen(image, area.corner().vec(), zoom);
    drawGrid(pen, {folder.manifest.record.options.objectCell}, area, zoom);
    for (const FolderFile& file : folder.files)
        drawObjects(pen, file.objects);
    for (const Finding& finding : verdict.findings) {
        const FileName name = parseListedName(finding.file);
        const BakeOptions& options = folder.manifest.record.options;
        if (finding.point)
            pen.ring(*finding.point, 11, 14, findingColour);
        else if (name.hasCell())
            pen.ring(Box::of(Grid{name.kind == FileKind::objects ? options.objectCell : options.cell}.rectOf(
                                 name.cell))
                         .centre(),
                     24, 27, findingColour);
    }
    return image;
}

} // namespace cellbake
