#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace cellbake {

/// What a user should hear about a run that went well. Each text is kept once, in the order of arrival.
class Notes {
public:
    /// Safe to call from any thread.
    void add(std::string text) {
        const std::lock_guard lock(mutex_);
        if (known_.insert(text).second)
            all_.push_back(std::move(text));
    }
    const std::vector<std::string>& all() const { return all_; }

private:
    std::mutex mutex_;
    std::set<std::string> known_;
    std::vector<std::string> all_;
};

} // namespace cellbake
