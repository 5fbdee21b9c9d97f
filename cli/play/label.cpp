#include "label.hpp"

#include <array>

namespace cellbake::play {
namespace {

constexpr int dotSide = 2, advance = 4 * dotSide;

/// One octal digit for each row, from the top.
constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,:;-_/+()`?";
constexpr std::array<int, alphabet.size()> glyphs{
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755,
    065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
    075557, 026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716, 000000, 000002, 000024,
    002020, 002024, 000700, 000007, 011244, 002720, 012221, 042224, 022000, 061202};

int glyphOf(char letter) {
    const char capital = letter >= 'a' && letter <= 'z' ? char(letter - 'a' + 'A') : letter;
    return glyphs[std::min(alphabet.find(capital), alphabet.size() - 1)];
}

} // namespace

void drawLabel(Screen& screen, Vec2 corner, std::string_view text, Pixel colour) {
    text = text.substr(0, screen.size().width / advance);
    const Size size{int(text.size()) * advance + dotSide, labelHeight};
    if (!Box{corner, corner + size.vec()}.touches({{}, screen.size().vec()}))
        return;
    Point pen{int(corner.x), int(corner.y)};
    screen.fill(Rect::at(pen, size), rgba(0, 0, 0, 170));
    for (const char letter : text) {
        const int glyph = glyphOf(letter);
        for (int i = 0; i < 15; ++i)
            if (glyph >> (14 - i) & 1)
                screen.fill(
                    Rect::at(pen + Point{(1 + i % 3) * dotSide, (1 + i / 3) * dotSide}, {dotSide, dotSide}),
                    colour);
        pen.x += advance;
    }
}

} // namespace cellbake::play
