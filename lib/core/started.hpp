#pragma once

#include "core/workers.hpp"

#include <future>
#include <memory>
#include <optional>

namespace cellbake {

/// Starts `work` on an idle core. Without one, it runs when it is waited for.
class StartedTask {
public:
    StartedTask(Workers& workers, const std::function<void()>& work) : workers_(workers) {
        const bool hasCore = workers.takeCore();
        const auto policy = hasCore ? std::launch::async | std::launch::deferred : std::launch::deferred;
        end_ = std::async(policy, [&workers, work, hasCore] {
            const std::shared_ptr<void> giveCoreBack(nullptr,
                                                     [&](void*) { workers.idleCores_ += hasCore ? 1 : 0; });
            work();
        });
    }

    /// Throws what the work threw. While it waits, other work may use this thread's core.
    void finish() {
        if (end_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
            ++workers_.idleCores_;
            end_.wait();
            --workers_.idleCores_;
        }
        end_.get();
    }

private:
    Workers& workers_;
    std::future<void> end_;
};

/// The same for work with a result. Each further kind of `std::future` would be slow to compile.
template <class Work>
class Started {
public:
    Started(Workers& workers, Work work) : task_(workers, [this, work] { result_.emplace(work()); }) {}
    Started(const Started&) = delete;
    Started& operator=(const Started&) = delete;

    auto finish() {
        task_.finish();
        return std::move(result_).value();
    }

private:
    std::optional<std::invoke_result_t<Work>> result_; ///< First, so that it outlives the task.
    StartedTask task_;
};

} // namespace cellbake
