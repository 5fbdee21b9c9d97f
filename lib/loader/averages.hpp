// Shrinks pictures by averaging squares of `reduction` pixels a side, on one grid from 0,0.
#pragma once

#include "core/grid.hpp"
#include "format/manifest.hpp"
#include "image/image.hpp"

namespace cellbake::loader {

/// Red, green and blue times alpha, and alpha, from 0 to 255. So the shares that several pictures have in one
/// reduced pixel simply add up, and no seam opens between them.
using Average = std::array<float, 4>;
using Averages = Raster<Average>;

/// The reduced pixels that hold a part of `area`.
inline Rect reducedRect(const Rect& area, int reduction) {
    const auto [first, last] = Grid{{reduction, reduction}}.cellsUnder(area);
    return {first.column, first.row, last.column + 1, last.row + 1};
}

inline Rect enlargedRect(const Rect& pixels, int factor) {
    return {pixels.left * factor, pixels.top * factor, pixels.right * factor, pixels.bottom * factor};
}

/// The `reducedRect` of the part `from` of an image, which lies with its top-left at `corner`.
Averages averagesOf(const Image& image, const Rect& from, Point corner, int reduction);
/// These reduced pixels of a repeating image. `from` is one copy.
Averages averagesOf(const Image& image, const Rect& from, const RepeatingImage& repeat, const Rect& pixels,
                    int reduction);

void addAverages(Averages& target, Point corner, const Averages& part);
void writeAverages(Image& target, Point corner, const Averages& averages);

} // namespace cellbake::loader
