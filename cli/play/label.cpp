#include "label.hpp"

#include <stb_easy_font.h>

#include <array>
#include <vector>

namespace cellbake::play {
namespace {

constexpr int margin = 3;
/// No letter has more strokes.
constexpr std::size_t strokesPerLetter = 24;

/// One stroke of a letter, as stb_easy_font_print writes it: clockwise from the top-left.
struct Vertex {
    float x, y, z;
    std::uint32_t colour;
};
using Stroke = std::array<Vertex, 4>;

std::string inAscii(std::string_view text) {
    std::string letters;
    for (const char byte : text)
        if (const bool continuesCharacter = (byte & 0xC0) == 0x80; !continuesCharacter)
            letters += byte >= ' ' && byte <= '~' ? byte : '?';
    return letters;
}

} // namespace

int labelWidth(std::string_view text) {
    return stb_easy_font_width(inAscii(text).data()) + 2 * margin;
}

void drawLabel(Screen& screen, Vec2 corner, std::string_view text, Pixel colour) {
    std::string letters = inAscii(text.substr(0, std::size_t(screen.size().width)));
    const Size size{labelWidth(letters), labelHeight};
    if (!Box{corner, corner + size.vec()}.touches({{}, screen.size().vec()}))
        return;
    const Point origin{int(corner.x), int(corner.y)};
    screen.fill(Rect::at(origin, size), rgba(0, 0, 0, 170));
    std::vector<Stroke> strokes(letters.size() * strokesPerLetter);
    strokes.resize(std::size_t(stb_easy_font_print(margin, margin, letters.data(), nullptr, strokes.data(),
                                                   int(strokes.size() * sizeof(Stroke)))));
    for (const Stroke& stroke : strokes)
        screen.fill(Rect::at(origin + Point{int(stroke[0].x), int(stroke[0].y)},
                             {int(stroke[2].x - stroke[0].x), int(stroke[2].y - stroke[0].y)}),
                    colour);
}

} // namespace cellbake::play
