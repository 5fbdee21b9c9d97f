#pragma once

#include "core/workers.hpp"

#include <future>
#include <memory>

namespace cellbake {

/// Starts `work` on an idle core. Without one, it runs when its result is asked for.
template <class Work>
class Started {
public:
    Started(Workers& workers, Work work) : workers_(workers) {
        if (!workers.takeCore()) {
            result_ = std::async(std::launch::deferred, work);
            return;
        }
        result_ = std::async(std::launch::async | std::launch::deferred, [&workers, work] {
            const std::shared_ptr<void> giveCoreBack(nullptr, [&](void*) { ++workers.idleCores_; });
            return work();
        });
    }

    /// Waits for the result. Meanwhile other work may use this thread's core.
    auto finish() {
        if (result_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
            ++workers_.idleCores_;
            result_.wait();
            --workers_.idleCores_;
        }
        return result_.get();
    }

private:
    Workers& workers_;
    std::future<std::invoke_result_t<Work>> result_;
};

} // namespace cellbake
