#include "render/diagram.hpp"

#include "render/text.hpp"

namespace cellbake {
namespace {

constexpr Pixel haloColour = rgba(0, 0, 0, 200);

} // namespace

Diagram::Diagram(const loader::BakedMap& map, const RenderRequest& request, Pixel ground, Workers& workers)
    : image(render(map, request, workers)), origin_(request.rect.value().corner().vec()),
      scale_(request.scale) {
    for (Pixel& pixel : image.values)
        pixel = over(pixel, ground);
}

Diagram Diagram::veiled(const loader::BakedMap& map, const Rect& area, std::optional<double> scale,
                        Workers& workers) {
    constexpr double longestSide = 4096;
    constexpr Pixel ground = rgba(40, 40, 48), shade = rgba(0, 0, 0, 70);
    const double zoom = scale.value_or(std::min(1.0, longestSide / std::max(area.width(), area.height())));
    Diagram diagram(map, {.rect = area, .scale = zoom, .skipDamaged = true}, ground, workers);
    for (Pixel& pixel : diagram.image.values)
        pixel = over(shade, pixel);
    return diagram;
}

void Diagram::ringFinding(Vec2 centre, int radius) {
    pen().ring(centre, radius - 3, radius, findingColour);
}

void Diagram::frame(const Box& box, Pixel colour) {
    const std::array corners = box.grown(2 / scale_).corners();
    pen().withWidth(3).path(corners, true, haloColour);
    pen().path(corners, true, colour);
}

void Diagram::stroke(const std::vector<Segment>& segments, Pixel colour) {
    for (const auto& [width, ink] : {std::pair(5, haloColour), std::pair(3, colour)})
        for (const auto& [from, to] : segments)
            if (from == to)
                pen().ring(from, 0, width + 1, ink);
            else
                pen().withWidth(width).line(from, to, ink);
}

int writeCaption(Image& page, Point corner, std::string_view text, Pixel colour) {
    constexpr int zoom = 2;
    for (const auto& [left, top, right, bottom] : strokesOf(text)) {
        const Rect rect =
            Rect{left * zoom, top * zoom, right * zoom, bottom * zoom}.moved(corner).clipped(page.rect());
        for (int y = rect.top; y < rect.bottom && !rect.empty(); ++y)
            std::fill_n(page.row(y) + rect.left, rect.width(), colour);
    }
    return textWidth(text) * zoom;
}

} // namespace cellbake
