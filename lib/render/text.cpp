#include "render/text.hpp"

#include <stb_easy_font.h>

#include <string>

namespace cellbake {
namespace {

std::string inAscii(std::string_view text) {
    std::string letters;
    for (const char byte : text)
        if (const bool continuesCharacter = (byte & 0xC0) == 0x80; !continuesCharacter)
            letters += byte >= ' ' && byte <= '~' ? byte : '?';
    return letters;
}

} // namespace

int textWidth(std::string_view text) {
    return stb_easy_font_width(inAscii(text).data());
}

std::vector<Rect> strokesOf(std::string_view text) {
    // As stb_easy_font_print writes them: four to a stroke, clockwise from the top-left.
    struct Vertex {
        float x, y, z;
        std::uint32_t colour;
    };
    constexpr std::size_t mostStrokesPerLetter = 24;
    std::string letters = inAscii(text);
    std::vector<std::array<Vertex, 4>> quads(letters.size() * mostStrokesPerLetter);
    quads.resize(std::size_t(stb_easy_font_print(0, 0, letters.data(), nullptr, quads.data(),
                                                 int(quads.size() * sizeof quads[0]))));
    std::vector<Rect> strokes;
    strokes.reserve(quads.size());
    for (const std::array<Vertex, 4>& quad : quads)
        strokes.push_back({int(quad[0].x), int(quad[0].y), int(quad[2].x), int(quad[2].y)});
    return strokes;
}

} // namespace cellbake
