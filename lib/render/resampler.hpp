// Scales an image that is given patch by patch, and so is never held whole. Only `render` needs it.
#pragma once

#include "image/image.hpp"

#include <array>
#include <functional>
#include <map>
#include <mutex>

namespace cellbake::loader {

/// Enlarges by taking the nearest pixel. Shrinks by averaging, weighted by alpha.
class Resampler {
public:
    /// The result starts transparent. Throws an Error when it would be too large.
    Resampler(const Rect& source, double scale);

    Size size() const { return result_.size; }

    /// Fills row `y` of the result with one sample of the source for each pixel, for the places that no patch
    /// will cover.
    void sampleRow(int y, const std::function<Pixel(Point)>& sourceAt);

    /// Patches must not overlap. Threads may add them at once, in any order, for the same result.
    void add(const Image& patch, Point corner);

    Image finish();

private:
    /// Which source pixels each pixel of the result stands for, along one axis.
    struct Axis {
        Axis(int start, int end, int count, double scale);
        int begin(int index) const { return starts[index]; }
        int end(int index) const { return std::max(starts[index] + 1, starts[index + 1]); }
        /// The pixels [first, second) of the result that cover some of the source pixels [from, to).
        std::pair<int, int> over(int from, int to) const;

        std::vector<int> starts;
    };

    /// The sums are whole numbers, which doubles add exactly, so the order of the patches changes nothing.
    struct Sum {
        void add(Pixel pixel, double weight = 1);
        void add(const Sum& other);
        Pixel average() const;

        std::array<double, 3> colour{};
        double alpha = 0, count = 0;
    };

    Rect footprint(int x, int y) const {
        return {columns_.begin(x), rows_.begin(y), columns_.end(x), rows_.end(y)};
    }
    void addShare(Point pixel, const Sum& share);

    Image result_;
    Axis columns_, rows_;
    std::mutex mutex_;
    std::map<Point, Sum> unfinished_; ///< Pixels that straddle patches, and still wait for some.
};

} // namespace cellbake::loader
