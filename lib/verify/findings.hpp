#pragma once

#include "core/space.hpp"

#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace cellbake {

struct Finding {
    std::string kind; ///< One word for scripts; docs/commands.md lists them.
    std::string file; ///< In the folder. A cell's file names the cell.
    std::string message;
    std::optional<Vec2> point{};
    int object = 0; ///< 0 when no object is concerned, or it is made of tiles.
    /// When the folder is whole but out of date: the map that has changed, as a message names it.
    std::string map{};
};

/// Safe to add to from any thread.
class Findings {
public:
    void add(Finding finding) {
        const std::lock_guard lock(mutex_);
        all_.push_back(std::move(finding));
    }

    /// In an order that does not depend on the threads.
    std::vector<Finding> sorted() && {
        const auto key = [](const Finding& finding) {
            return std::tie(finding.file, finding.kind, finding.object, finding.message);
        };
        std::sort(all_.begin(), all_.end(),
                  [&](const Finding& a, const Finding& b) { return key(a) < key(b); });
        return std::move(all_);
    }

private:
    std::mutex mutex_;
    std::vector<Finding> all_;
};

} // namespace cellbake
