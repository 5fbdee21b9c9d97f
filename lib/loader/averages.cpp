#include "loader/averages.hpp"

#include "image/over.hpp"

namespace cellbake::loader {
namespace {

constexpr Pixel premultiplied(Pixel pixel) {
    return scaledChannels(pixel | rgba(0, 0, 0), alphaOf(pixel));
}

/// Adds a row to the sums of its columns, four to a pixel.
void addToColumns(const Pixel* row, int width, std::uint16_t* sums) {
    Pixel common = white, any = transparent;
    for (int x = 0; x < width; ++x) {
        common &= row[x];
        any |= row[x];
    }
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(row);
    if (alphaOf(common) == 255) {
        for (int i = 0; i < 4 * width; ++i)
            sums[i] += bytes[i];
    } else if (alphaOf(any) != 0) {
        constexpr int stride = 64;
        std::array<Pixel, stride> weighted;
        bytes = reinterpret_cast<const std::uint8_t*>(weighted.data());
        for (int done = 0; done < width; done += stride) {
            const int count = std::min(stride, width - done);
            std::transform(row + done, row + done + count, weighted.begin(),
                           [](Pixel pixel) { return premultiplied(pixel); });
            for (int i = 0; i < 4 * count; ++i)
                sums[4 * done + i] += bytes[i];
        }
    }
}

/// The sums of a line of pixels from its start up to each position, by which any stretch is one subtraction.
class RunningSums {
public:
    using Sum = std::array<double, 4>;

    template <class At>
    void fill(int count, At at) {
        sums_.resize(std::size_t(count) + 1);
        for (int i = 0; i < count; ++i) {
            const Sum next = at(i);
            for (int c = 0; c < 4; ++c)
                sums_[i + 1][c] = sums_[i][c] + next[c];
        }
    }

    Sum averageFrom(std::int64_t start, int length, bool repeats) const {
        Sum average;
        for (int c = 0; c < 4; ++c)
            average[c] = (upTo(start + length, c, repeats) - upTo(start, c, repeats)) / length;
        return average;
    }

private:
    double upTo(std::int64_t position, int channel, bool repeats) const {
        const std::int64_t count = std::ssize(sums_) - 1, copies = repeats ? floorDiv(position, count) : 0;
        return double(copies) * sums_.back()[channel] +
               sums_[std::size_t(std::clamp<std::int64_t>(position - copies * count, 0, count))][channel];
    }

    std::vector<Sum> sums_;
};

} // namespace

Averages averagesOf(const Image& image, const Rect& from, Point corner, int reduction) {
    // The sums of so many rows fit 16 bits, and those add quickest.
    constexpr int mostRows = 256;
    const Rect area = Rect::at(corner, from.size()), pixels = reducedRect(area, reduction);
    const float share = 1 / (float(reduction) * float(reduction));
    Averages averages(pixels.size(), {});
    std::vector<std::uint16_t> columns(4 * std::size_t(area.width()));
    for (int y = area.top; y < area.bottom;) {
        const int row = floorDiv(y, reduction),
                  end = std::min({(row + 1) * reduction, y + mostRows, area.bottom});
        std::ranges::fill(columns, 0);
        for (; y < end; ++y)
            addToColumns(image.row(y - area.top + from.top) + from.left, area.width(), columns.data());
        Average* average = averages.row(row - pixels.top);
        for (int x = area.left, column = pixels.left; x < area.right; ++column, ++average) {
            std::array<int, 4> sum{};
            for (const int right = std::min((column + 1) * reduction, area.right); x < right; ++x)
                for (int c = 0; c < 4; ++c)
                    sum[c] += columns[4 * std::size_t(x - area.left) + c];
            for (int c = 0; c < 4; ++c)
                (*average)[c] += float(sum[c]) * share;
        }
    }
    return averages;
}

Averages averagesOf(const Image& image, const Rect& from, const RepeatingImage& repeat, const Rect& pixels,
                    int reduction) {
    const auto startOf = [&](int pixel, int offset) { return std::int64_t(pixel) * reduction - offset; };
    const std::int64_t top = startOf(pixels.top, repeat.offset.y), height = from.height();
    RunningSums line;
    Raster<RunningSums::Sum> rows({pixels.width(), from.height()}, {});
    for (int y = 0; y < from.height(); ++y) {
        if (y - top - floorDiv(y - top, height) * height >= std::int64_t(pixels.height()) * reduction)
            continue; // No copy of this row lies in the area.
        line.fill(from.width(), [&](int x) {
            const Pixel pixel = premultiplied(image.at(from.left + x, from.top + y));
            return RunningSums::Sum{double(channelOf(pixel, 0)), double(channelOf(pixel, 1)),
                                    double(channelOf(pixel, 2)), double(alphaOf(pixel))};
        });
        for (int x = 0; x < pixels.width(); ++x)
            rows.at(x, y) =
                line.averageFrom(startOf(pixels.left + x, repeat.offset.x), reduction, repeat.alongX);
    }
    Averages averages(pixels.size());
    for (int x = 0; x < pixels.width(); ++x) {
        line.fill(from.height(), [&](int y) { return rows.at(x, y); });
        for (int y = 0; y < pixels.height(); ++y)
            std::ranges::transform(
                line.averageFrom(startOf(pixels.top + y, repeat.offset.y), reduction, repeat.alongY),
                averages.at(x, y).begin(), [](double value) { return float(value); });
    }
    return averages;
}

void addAverages(Averages& target, Point corner, const Averages& part) {
    for (int y = 0; y < part.size.height; ++y) {
        const Average* in = part.row(y);
        Average* out = target.row(corner.y + y) + corner.x;
        for (int x = 0; x < part.size.width; ++x) {
            const Average added = in[x];
            for (int c = 0; c < 4; ++c)
                out[x][c] += added[c];
        }
    }
}

void writeAverages(Image& target, Point corner, const Averages& averages) {
    const auto byteOf = [](float value) { return unsigned(int(std::min(value + 0.5F, 255.0F))); };
    for (int y = 0; y < averages.size.height; ++y)
        std::transform(averages.row(y), averages.row(y) + averages.size.width,
                       target.row(corner.y + y) + corner.x, [&](const Average& average) {
                           if (average[3] < 0.5F)
                               return transparent;
                           const float factor = 255 / average[3];
                           return rgba(byteOf(average[0] * factor), byteOf(average[1] * factor),
                                       byteOf(average[2] * factor), byteOf(average[3]));
                       });
}

} // namespace cellbake::loader
