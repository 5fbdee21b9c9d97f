#include "compare/timeline.hpp"

#include "image/blend.hpp"

#include <numeric>

namespace cellbake::compare {
namespace {

constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max() / 2;

/// Whether the first `count` changes, played over and over, give all of them.
bool repeatsAfter(const Timeline& timeline, std::size_t count) {
    const std::vector<Timeline::Change>& changes = timeline.changes;
    if (changes.size() % count != 0 || timeline.period % std::int64_t(changes.size() / count) != 0)
        return false;
    const std::int64_t period = timeline.period / std::int64_t(changes.size() / count);
    for (std::size_t i = count; i < changes.size(); ++i)
        if (changes[i] != Timeline::Change{changes[i - count].time + period, changes[i - count].colour})
            return false;
    return true;
}

/// Plays timelines from time 0, one drawn over the other.
class Playback {
public:
    Playback(std::span<const Timeline> timelines, BlendMode mode) : mode_(mode) {
        for (const Timeline& timeline : timelines)
            layers_.push_back({&timeline, timeline.first});
    }

    Pixel colour() const {
        Pixel colour = transparent;
        for (const Layer& layer : layers_)
            colour = blend(layer.colour, colour, mode_);
        return colour;
    }

    std::int64_t nextChange() const {
        std::int64_t time = never;
        for (const Layer& layer : layers_)
            time = std::min(time, layer.nextChange());
        return time;
    }

    /// `time` must not be past the next change.
    void advanceTo(std::int64_t time) {
        for (Layer& layer : layers_) {
            if (layer.nextChange() != time)
                continue;
            const Timeline& timeline = *layer.timeline;
            layer.colour = timeline.changes[layer.next++].colour;
            if (layer.next == timeline.changes.size() && timeline.period > 0) {
                layer.next = 0;
                layer.roundStart += timeline.period;
            }
        }
    }

private:
    struct Layer {
        const Timeline* timeline;
        Pixel colour;
        std::size_t next = 0;
        std::int64_t roundStart = 0;

        std::int64_t nextChange() const {
            return next < timeline->changes.size() ? roundStart + timeline->changes[next].time : never;
        }
    };

    std::vector<Layer> layers_;
    BlendMode mode_;
};

/// The time after which nothing new happens: the timelines that stop have stopped, and those that loop are
/// back in step.
std::int64_t horizonOf(std::span<const Timeline> one, std::span<const Timeline> other) {
    std::int64_t lastStop = 0, period = 1;
    for (const std::span<const Timeline> timelines : {one, other}) {
        for (const Timeline& timeline : timelines) {
            if (timeline.period == 0) {
                lastStop = std::max(lastStop, timeline.changes.empty() ? 0 : timeline.changes.back().time);
                continue;
            }
            const std::int64_t factor = timeline.period / std::gcd(period, timeline.period);
            if (period > never / factor)
                return never;
            period *= factor;
        }
    }
    return std::min(never, lastStop + period);
}

std::optional<Mismatch> play(std::span<const Timeline> one, std::span<const Timeline> other, BlendMode mode,
                             std::int64_t& stepsLeft) {
    Playback left(one, mode), right(other, mode);
    const std::int64_t horizon = horizonOf(one, other);
    for (std::int64_t time = 0; time < horizon; time = std::min(left.nextChange(), right.nextChange())) {
        left.advanceTo(time);
        right.advanceTo(time);
        if (left.colour() != right.colour())
            return Mismatch{time};
        stepsLeft -= std::ssize(one) + std::ssize(other);
        if (stepsLeft < 0)
            return Mismatch{};
    }
    return std::nullopt;
}

} // namespace

Timeline::Timeline(const std::vector<Frame>& frames, bool loops) : first(frames.front().colour) {
    std::int64_t time = 0;
    const auto show = [&](Pixel colour) {
        if (colour != (changes.empty() ? first : changes.back().colour))
            changes.push_back({time, colour});
    };
    for (const Frame& frame : frames) {
        show(frame.colour);
        time += frame.milliseconds;
    }
    if (!loops || changes.empty())
        return;
    show(first);
    period = time;
    std::size_t count = 2;
    while (!repeatsAfter(*this, count))
        ++count;
    period /= std::int64_t(changes.size() / count);
    changes.resize(count);
}

bool Timeline::isAlwaysOpaque() const {
    return alphaOf(first) == 255 && std::all_of(changes.begin(), changes.end(), [](const Change& change) {
               return alphaOf(change.colour) == 255;
           });
}

Hash Timeline::hash() const {
    Hasher hasher;
    hasher.add(first, period);
    for (const Change& change : changes)
        hasher.add(change.time, change.colour);
    return hasher.value();
}

std::optional<Mismatch> firstMismatch(std::span<const Timeline> one, std::span<const Timeline> other,
                                      BlendMode mode, std::int64_t& stepsLeft) {
    // Timelines that lie on top in both lists cannot make them differ, and would only lengthen the search.
    const auto shared = std::size_t(
        std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin());
    if (shared > 0 &&
        !play(one.first(one.size() - shared), other.first(other.size() - shared), mode, stepsLeft))
        return std::nullopt;
    return play(one, other, mode, stepsLeft);
}

} // namespace cellbake::compare
