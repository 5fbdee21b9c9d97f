#pragma once

#include "core/error.hpp"
#include "core/limits.hpp"
#include "geometry/fill.hpp"
#include "geometry/region.hpp"

#include <fmt/format.h>

#include <atomic>

namespace cellbake::lint {

/// Stops a map whose walls lie in such heaps that the time would grow faster than the map. Any thread may add
/// to it.
class Effort {
public:
    /// The allowance grows with `size`: the map's entities, and the points of its walls.
    Effort(std::string file, std::int64_t size)
        : file_(std::move(file)), allowed_(limits::lintSteps + size * limits::lintStepsPerPoint) {}

    /// One step compares two edges.
    void spend(std::int64_t steps) {
        if ((spent_ += steps) > allowed_)
            throw Error(file_,
                        fmt::format("the walls and entities crowd too closely to lint within the limit of "
                                    "{} steps; overlap fewer shapes, or try a smaller --body",
                                    allowed_));
    }

    CrossingCounter forCrossings() {
        return [this](std::int64_t crossings) { spend(crossings * stepsPerCrossing); };
    }

    StepCounter forSteps() {
        return [this](std::int64_t steps) { spend(steps); };
    }

private:
    std::string file_;
    std::int64_t allowed_;
    std::atomic<std::int64_t> spent_ = 0;
};

} // namespace cellbake::lint
