#include "compare/reels.hpp"

#include "core/grid.hpp"
#include "image/blend.hpp"

#include <array>
#include <map>
#include <set>
#include <unordered_map>

namespace cellbake::compare {
namespace {

Hash combined(Hash before, Hash next) {
    const std::array both{before, next};
    return hashBytes(both.data(), sizeof both);
}

Pixel pixelOf(const Reel::Frame& frame, Point pixel) {
    return frame.image->at(frame.corner.x + pixel.x, frame.corner.y + pixel.y);
}

template <class Visit>
void forEachPixel(const Rect& rect, Visit visit) {
    for (int y = rect.top; y < rect.bottom; ++y)
        for (int x = rect.left; x < rect.right; ++x)
            visit(Point{x, y});
}

/// Sums up all that is drawn at one pixel. Where two of these are equal, the pixel is the same at every time.
struct PixelDigest {
    Pixel ground = transparent; ///< What lies below the first layer that changes.
    Hash moving = 0;            ///< Of that layer and those above it; 0 when there is none.

    auto operator<=>(const PixelDigest&) const = default;

    void add(const Reel::Summary& layer, BlendMode mode) {
        if (layer.isAlwaysOpaque && mode == BlendMode::normal)
            *this = {};
        if (layer.timeline != 0)
            moving = combined(moving, layer.timeline);
        else if (moving == 0)
            ground = blend(layer.first, ground, mode);
        else if (alphaOf(layer.first) != 0)
            moving = combined(moving, layer.first);
    }
};

/// Compares square after square, each with only the reels that reach into it.
class SquareComparison {
public:
    SquareComparison(BlendMode mode, const MismatchVisitor& visit) : mode_(mode), visit_(visit) {}

    /// Returns false when the visitor asks to stop.
    bool compare(const Rect& square, const Reels& one, const Reels& other) {
        if (one.empty() && other.empty())
            return true;
        const Image left = firstFrames(square, one), right = firstFrames(square, other);
        if (left != right)
            for (std::size_t i = 0; i < left.values.size(); ++i)
                if (left.values[i] != right.values[i] && !visit_({{0}, pixelAt(square, i)}))
                    return false;

        // A pixel has to be played only if its `PixelDigest` differs between the two lists.
        const Rect area = movingPart(square, one).united(movingPart(square, other));
        const std::vector<PixelDigest> ours = digests(area, one), theirs = digests(area, other);
        for (std::size_t i = 0; i < ours.size(); ++i) {
            if (ours[i] == theirs[i])
                continue;
            const Point pixel = pixelAt(area, i), inSquare = pixel - square.corner();
            if (left.at(inSquare.x, inSquare.y) != right.at(inSquare.x, inSquare.y))
                continue;
            const auto [entry, isNew] = played_.try_emplace({ours[i], theirs[i]});
            if (isNew)
                entry->second = play(pixel, one, other);
            if (entry->second && !visit_({*entry->second, pixel}))
                return false;
        }
        return true;
    }

private:
    static Point pixelAt(const Rect& area, std::size_t index) {
        return area.corner() + Point{int(index) % area.width(), int(index) / area.width()};
    }

    static Rect movingPart(const Rect& square, const Reels& reels) {
        Rect area;
        for (const PlacedReel& placed : reels)
            if (placed.reel->frameCount() > 1)
                area = area.united(placed.rect().clipped(square));
        return area;
    }

    std::optional<Mismatch> play(Point pixel, const Reels& one, const Reels& other) {
        const std::vector<Timeline> ours = timelines(pixel, one), theirs = timelines(pixel, other);
        return firstMismatch(ours, theirs, mode_, stepsLeft_);
    }

    Image firstFrames(const Rect& area, const Reels& reels) const {
        Image image(area.size(), transparent);
        for (const auto& [reel, at] : reels)
            reel->drawFirstFrame(image, at - area.corner(), mode_);
        return image;
    }

    std::vector<PixelDigest> digests(const Rect& area, const Reels& reels) const {
        std::vector<PixelDigest> digests(area.size().area());
        for (const PlacedReel& placed : reels)
            forEachPixel(placed.rect().clipped(area), [&](Point pixel) {
                digests[std::size_t(pixel.y - area.top) * area.width() + (pixel.x - area.left)].add(
                    placed.reel->summaryAt(pixel - placed.at), mode_);
            });
        return digests;
    }

    /// The timelines that show at `pixel`. Each frame raises the limit on steps, so that long animations are
    /// played in full.
    std::vector<Timeline> timelines(Point pixel, const Reels& reels) {
        constexpr std::int64_t stepsPerFrame = 64;
        std::vector<Timeline> timelines;
        for (const PlacedReel& placed : reels) {
            if (!placed.rect().overlaps(Rect::at(pixel, {1, 1})))
                continue;
            if (placed.reel->summaryAt(pixel - placed.at).isAlwaysOpaque && mode_ == BlendMode::normal)
                timelines.clear();
            timelines.push_back(placed.reel->timelineAt(pixel - placed.at));
            stepsLeft_ += stepsPerFrame * std::int64_t(placed.reel->frameCount());
        }
        return timelines;
    }

    BlendMode mode_;
    const MismatchVisitor& visit_;
    std::map<std::pair<PixelDigest, PixelDigest>, std::optional<Mismatch>> played_;
    std::int64_t stepsLeft_ = 10'000'000;
};

} // namespace

Hash keyOf(const Animation& animation) {
    Hasher hasher;
    hasher.add(animation.source, animation.size, animation.loops);
    for (const Frame& frame : animation.frames)
        hasher.add(frame);
    return hasher.value();
}

Reel::Reel(Size size, std::vector<Frame> frames, bool loops)
    : size_(size), frames_(std::move(frames)), loops_(loops) {
    if (frames_.size() < 2)
        return;
    // A long animation shows a few frames many times, and pixel art has few colours.
    std::set<std::pair<const Image*, Point>> seen;
    Raster<Hash> colours(size, 0);
    const Rect all = colours.rect();
    for (const Frame& frame : frames_)
        if (seen.emplace(frame.image, frame.corner).second)
            forEachPixel(all, [&](Point pixel) {
                Hash& hash = colours.at(pixel.x, pixel.y);
                hash = combined(hash, pixelOf(frame, pixel));
            });
    summaryIndex_ = Raster<std::uint32_t>(size);
    std::unordered_map<Hash, std::uint32_t> known;
    forEachPixel(all, [&](Point pixel) {
        const auto [entry, isNew] =
            known.try_emplace(colours.at(pixel.x, pixel.y), std::uint32_t(known.size()));
        summaryIndex_.at(pixel.x, pixel.y) = entry->second;
        if (!isNew)
            return;
        const Timeline timeline = timelineAt(pixel);
        summaries_.push_back(
            {timeline.changes.empty() ? 0 : timeline.hash(), timeline.first, timeline.isAlwaysOpaque()});
    });
}

void Reel::drawFirstFrame(Image& target, Point to, BlendMode mode) const {
    if (!frames_.empty())
        drawImage(target, to, *frames_.front().image, Rect::at(frames_.front().corner, size_), mode);
}

Timeline Reel::timelineAt(Point pixel) const {
    std::vector<Timeline::Frame> frames;
    frames.reserve(frames_.size());
    for (const Frame& frame : frames_)
        frames.push_back({pixelOf(frame, pixel), frame.milliseconds});
    return {frames, loops_};
}

Reel::Summary Reel::summaryAt(Point pixel) const {
    if (frames_.size() > 1)
        return summaries_[summaryIndex_.at(pixel.x, pixel.y)];
    const Pixel colour = pixelOf(frames_.front(), pixel);
    return {0, colour, alphaOf(colour) == 255};
}

Reel reelOf(const Animation& animation, const Image& atlas, int bleed) {
    std::vector<Reel::Frame> frames;
    for (const Frame& frame : animation.frames) {
        const Rect rect = animation.atlasRect(frame, bleed);
        if (!atlas.rect().contains(rect))
            return {};
        frames.push_back({&atlas, rect.corner(), frame.milliseconds});
    }
    return {animation.size, std::move(frames), animation.loops};
}

void forEachMismatch(const Rect& area, const Reels& one, const Reels& other, BlendMode mode,
                     const MismatchVisitor& visit) {
    const Grid grid{{64, 64}};
    const Point origin = area.corner();
    const int columns = grid.cellAt({area.width() - 1, 0}).column + 1;
    const auto bySquare = [&](const Reels& reels) {
        std::vector<Reels> squares(std::size_t(grid.cellsUnder(area.moved(-origin)).count()));
        for (const PlacedReel& placed : reels)
            if (const Rect part = placed.rect().clipped(area); !part.empty())
                grid.cellsUnder(part.moved(-origin)).forEach([&](Cell square) {
                    squares[std::size_t(square.row) * columns + square.column].push_back(placed);
                });
        return squares;
    };
    const std::vector<Reels> left = bySquare(one), right = bySquare(other);
    SquareComparison comparison(mode, visit);
    for (std::size_t i = 0; i < left.size(); ++i) {
        const Rect square = grid.rectOf({int(i) % columns, int(i) / columns}).moved(origin).clipped(area);
        if (!comparison.compare(square, left[i], right[i]))
            return;
    }
}

std::optional<PixelMismatch> firstMismatch(const Rect& area, const Reels& one, const Reels& other,
                                           BlendMode mode) {
    std::optional<PixelMismatch> first;
    forEachMismatch(area, one, other, mode, [&](const PixelMismatch& mismatch) {
        first = mismatch;
        return false;
    });
    return first;
}

} // namespace cellbake::compare
