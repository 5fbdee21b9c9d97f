#include "watcher.hpp"

#include <thread>
#include <utility>

namespace cellbake::cli {
namespace fs = std::filesystem;
using namespace std::chrono_literals;

Watcher::State Watcher::stateOf(const Path& file) {
    std::error_code missing;
    return {fs::last_write_time(file, missing), fs::file_size(file, missing)};
}

void Watcher::startRun() {
    // File times come from a coarser clock than this one.
    start_ = fs::file_time_type::clock::now() - 20ms;
}

std::set<Path> Watcher::waitForChange(const std::set<Path>& files) {
    std::set<Path> changed;
    std::erase_if(states_, [&](const auto& entry) { return !files.contains(entry.first); });
    for (const Path& file : files) {
        // A file or folder that is new to us may have changed again since the run read it.
        const auto [entry, isNew] = states_.try_emplace(file, stateOf(file));
        if (isNew && entry->second.first >= start_)
            changed.insert(file);
    }
    for (bool isMoving = true; isMoving || changed.empty();) {
        std::this_thread::sleep_for(changed.empty() ? 100ms : 30ms);
        isMoving = false;
        for (auto& [file, state] : states_) {
            if (const State now = stateOf(file); now != std::exchange(state, now)) {
                changed.insert(file);
                isMoving = true;
            }
        }
    }
    return changed;
}

} // namespace cellbake::cli
