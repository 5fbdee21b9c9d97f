#pragma once

#include "core/error.hpp"
#include "core/limits.hpp"
#include "geometry/fill.hpp"

#include <fmt/format.h>

#include <atomic>

namespace cellbake::lint {

/// Stops a map whose walls crowd so closely that judging them would take minutes. Any thread may add to it.
class Effort {
public:
    explicit Effort(std::string file) : file_(std::move(file)) {}

    /// One step compares two edges.
    void spend(std::int64_t steps) {
        if ((spent_ += steps) > limits::lintSteps)
            throw Error(file_,
                        fmt::format("the walls and entities crowd too closely to lint within the limit of "
                                    "{} steps; overlap fewer shapes, or try a smaller --body",
                                    limits::lintSteps));
    }

    CrossingCounter forCrossings() {
        return [this](std::int64_t crossings) { spend(crossings * neighboursPerCrossing); };
    }

private:
    std::string file_;
    std::atomic<std::int64_t> spent_ = 0;
};

} // namespace cellbake::lint
