#include "project/watcher.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace cellbake {
namespace fs = std::filesystem;
using namespace std::chrono_literals;

void Watcher::startRun() {
    // File times come from a coarser clock, so a file saved just after now may seem older.
    start_ = fs::file_time_type::clock::now() - 20ms;
}

void Watcher::forget(const std::vector<Path>& files) {
    for (const Path& file : files)
        versions_.erase(file);
}

std::set<Path> Watcher::waitForChange(const std::set<Path>& files) {
    std::set<Path> changed;
    std::erase_if(versions_, [&](const auto& entry) { return !files.contains(entry.first); });
    for (const Path& file : files) {
        // A file or folder that is new to us may have changed again, or gone, since the run read it.
        if (!versions_.try_emplace(file, os::versionOf(file)).second)
            continue;
        if (std::error_code missing; fs::last_write_time(file, missing) >= start_ || missing)
            changed.insert(file);
    }
    for (bool isMoving = true; isMoving || changed.empty();) {
        std::this_thread::sleep_for(changed.empty() ? 100ms : 30ms);
        isMoving = false;
        for (auto& [file, version] : versions_) {
            if (const os::FileVersion now = os::versionOf(file); now != std::exchange(version, now)) {
                changed.insert(file);
                isMoving = true;
            }
        }
    }
    return changed;
}

} // namespace cellbake
