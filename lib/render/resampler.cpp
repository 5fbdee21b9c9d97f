#include "render/resampler.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <fmt/format.h>

namespace cellbake::loader {
namespace {

Size scaledSize(Size source, double scale) {
    if (!(scale > 0))
        throw Error("--scale must be above 0");
    const double width = std::ceil(source.width * scale), height = std::ceil(source.height * scale);
    if (width * height > double(limits::imagePixels))
        throw Error(fmt::format("the picture would be {}x{}, past the limit of {} px in all; "
                                "choose a part with --rect, or a smaller --scale",
                                width, height, limits::imagePixels));
    return {int(width), int(height)};
}

double areaOf(const Rect& rect) {
    return double(rect.width()) * rect.height();
}

} // namespace

Resampler::Axis::Axis(int start, int end, int count, double scale) {
    const double centre = scale > 1 ? 0.5 : 0;
    starts.reserve(count + 1);
    for (int index = 0; index < count; ++index)
        starts.push_back(start + int(std::min((index + centre) / scale, end - start - 1.0)));
    starts.push_back(end);
}

std::pair<int, int> Resampler::Axis::over(int from, int to) const {
    const auto firstFrom = [&](int position) {
        return int(std::lower_bound(starts.begin(), starts.end(), position) - starts.begin());
    };
    const int first = firstFrom(from);
    return {starts[first] > from ? first - 1 : first, firstFrom(to)};
}

void Resampler::Sum::add(Pixel pixel, double weight) {
    for (int channel = 0; channel < 3; ++channel)
        colour[channel] += channelOf(pixel, channel) * alphaOf(pixel) * weight;
    alpha += alphaOf(pixel) * weight;
    count += weight;
}

void Resampler::Sum::add(const Sum& other) {
    for (int channel = 0; channel < 3; ++channel)
        colour[channel] += other.colour[channel];
    alpha += other.alpha;
    count += other.count;
}

Pixel Resampler::Sum::average() const {
    const auto ratio = [](double a, double b) { return unsigned(std::lround(a / b)); };
    if (ratio(alpha, count) == 0)
        return transparent;
    return rgba(ratio(colour[0], alpha), ratio(colour[1], alpha), ratio(colour[2], alpha),
                ratio(alpha, count));
}

Resampler::Resampler(const Rect& source, double scale)
    : result_(scaledSize(source.size(), scale), transparent),
      columns_(source.left, source.right, size().width, scale),
      rows_(source.top, source.bottom, size().height, scale) {}

void Resampler::sampleRow(int y, const std::function<Pixel(Point)>& sourceAt) {
    for (int x = 0; x < size().width; ++x) {
        const Rect area = footprint(x, y);
        result_.at(x, y) = sourceAt(area.corner() + Point{area.width() / 2, area.height() / 2});
    }
}

void Resampler::add(const Image& patch, Point corner) {
    const Rect place = Rect::at(corner, patch.size);
    const auto [left, right] = columns_.over(place.left, place.right);
    const auto [top, bottom] = rows_.over(place.top, place.bottom);
    for (int y = top; y < bottom; ++y)
        for (int x = left; x < right; ++x) {
            const Rect whole = footprint(x, y);
            if (whole.size() == Size{1, 1}) {
                result_.at(x, y) = patch.at(whole.left - corner.x, whole.top - corner.y);
                continue;
            }
            const Rect part = whole.clipped(place).moved(-corner);
            Sum sum;
            for (int row = part.top; row < part.bottom; ++row)
                for (int column = part.left; column < part.right; ++column)
                    sum.add(patch.at(column, row));
            if (part.size() == whole.size())
                result_.at(x, y) = sum.average();
            else
                addShare({x, y}, sum);
        }
}

void Resampler::addShare(Point pixel, const Sum& share) {
    const std::lock_guard lock(mutex_);
    Sum& sum = unfinished_[pixel];
    sum.add(share);
    if (sum.count == areaOf(footprint(pixel.x, pixel.y))) {
        result_.at(pixel.x, pixel.y) = sum.average();
        unfinished_.erase(pixel);
    }
}

Image Resampler::finish() {
    for (auto& [pixel, sum] : unfinished_) {
        Pixel& value = result_.at(pixel.x, pixel.y);
        sum.add(value, areaOf(footprint(pixel.x, pixel.y)) - sum.count);
        value = sum.average();
    }
    return std::move(result_);
}

} // namespace cellbake::loader
