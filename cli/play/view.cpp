#include "view.hpp"

#include "render/paint.hpp"

#include <charconv>

namespace cellbake::play {
namespace {

constexpr Pixel emptiness = rgba(24, 24, 32);
constexpr int strideMilliseconds = 140;

// clang-format off
constexpr std::array<std::string_view, 15> figure{
    "   ######   ",
    "  #hhhhhh#  ",
    " #hhhhhhhh# ",
    " #hhsssshh# ",
    " #hs#ss#sh# ",
    " #ss#ss#ss# ",
    "  #ssssss#  ",
    "  ##cccc##  ",
    " #cccccccc# ",
    "#s#cccccc#s#",
    "#s#cccccc#s#",
    " ##bbbbbb## ",
    "  #bb##bb#  ",
    "  #bb##bb#  ",
    "   ##  ##   "};
// clang-format on
constexpr int figureWidth = int(figure[0].size()), figureHeight = int(figure.size()), legRow = 13;

Pixel colourOf(char letter) {
    switch (letter) {
    case '#':
        return rgba(34, 26, 40);
    case 'h':
        return rgba(116, 66, 40);
    case 's':
        return rgba(250, 208, 164);
    case 'c':
        return rgba(220, 56, 60);
    case 'b':
        return rgba(56, 76, 150);
    default:
        return transparent;
    }
}

void drawCharacter(Image& canvas, Point feet, bool walks, std::int64_t time) {
    const bool liftsLeft = time / strideMilliseconds % 2 == 0;
    Image image({figureWidth, figureHeight}, transparent);
    for (int y = 0; y < figureHeight; ++y)
        for (int x = 0; x < figureWidth; ++x) {
            const bool lifted = walks && y >= legRow && (x < figureWidth / 2) == liftsLeft;
            if (const int row = lifted ? y + 1 : y; row < figureHeight)
                image.at(x, y) = colourOf(figure[row][x]);
        }
    drawImage(canvas, feet - Point{figureWidth / 2, legRow}, image, image.rect());
}

/// From "#rrggbb" or "#aarrggbb".
Pixel backgroundOf(const Layout& layout) {
    const std::string& text = layout.background;
    if (text.empty())
        return emptiness;
    std::uint32_t argb = 0;
    std::from_chars(text.data() + 1, text.data() + text.size(), argb, 16);
    const unsigned alpha = text.size() > 7 ? argb >> 24 : 255;
    return over(rgba(argb >> 16 & 255, argb >> 8 & 255, argb & 255, alpha), emptiness);
}

} // namespace

Image drawView(const Layout& layout, const loader::DrawList& list, const Rect& view, std::int64_t time,
               const Character& character) {
    const std::span<const loader::Quad> sprites = list.sprites;
    const auto behind =
        std::size_t(std::count_if(sprites.begin(), sprites.end(),
                                  [&](const loader::Quad& quad) { return quad.sortY <= character.feet.y; }));

    const int reduction = list.reduction;
    const Vec2 feet =
        (Point{int(std::lround(character.feet.x)), int(std::lround(character.feet.y))} - view.corner())
            .vec() *
        (1.0 / reduction);
    Image canvas({(view.width() + reduction - 1) / reduction, (view.height() + reduction - 1) / reduction},
                 backgroundOf(layout));
    paint(canvas, view.corner(), list.down, reduction);
    paint(canvas, view.corner(), sprites.first(behind), reduction);
    drawCharacter(canvas, {int(feet.x), int(feet.y)}, character.velocity != Vec2{}, time);
    paint(canvas, view.corner(), sprites.subspan(behind), reduction);
    paint(canvas, view.corner(), list.high, reduction);
    return canvas;
}

} // namespace cellbake::play
