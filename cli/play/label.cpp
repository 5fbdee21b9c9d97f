#include "label.hpp"

#include "render/text.hpp"

namespace cellbake::play {
namespace {

constexpr int margin = 3;

} // namespace

int labelWidth(std::string_view text) {
    return textWidth(text) + 2 * margin;
}

void drawLabel(Screen& screen, Vec2 corner, std::string_view text, Pixel colour) {
    const std::string_view letters = text.substr(0, std::size_t(screen.size().width));
    const Size size{labelWidth(letters), labelHeight};
    if (!Box{corner, corner + size.vec()}.touches({{}, screen.size().vec()}))
        return;
    const Point origin{int(corner.x), int(corner.y)};
    screen.fill(Rect::at(origin, size), rgba(0, 0, 0, 170));
    for (const Rect& stroke : strokesOf(letters))
        screen.fill(stroke.moved(origin + Point{margin, margin}), colour);
}

} // namespace cellbake::play
