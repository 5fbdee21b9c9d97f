#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <vector>

namespace cellbake {

/// Parallel loops that share a fixed number of cores. Loops may nest.
class Workers {
public:
    /// 0 means all cores.
    explicit Workers(int jobs = 0);

    /// Calls `work` for 0 to count-1, starting them in that order. After a failure no more are started,
    /// and the exception of the lowest index is rethrown, so that the error does not depend on timing.
    void forEach(std::size_t count, const std::function<void(std::size_t)>& work);

    /// For work too quick to be worth handing out one index at a time.
    template <class Work>
    void forEachQuick(std::size_t count, const Work& work) {
        constexpr std::size_t batch = 256;
        forEach((count + batch - 1) / batch, [&](std::size_t first) {
            for (std::size_t i = first * batch; i < std::min(count, (first + 1) * batch); ++i)
                work(i);
        });
    }

    void run(const std::vector<std::function<void()>>& tasks) {
        forEach(tasks.size(), [&](std::size_t i) { tasks[i](); });
    }

private:
    friend class StartedTask;

    bool takeCore();

    std::atomic<int> idleCores_;
};

} // namespace cellbake
