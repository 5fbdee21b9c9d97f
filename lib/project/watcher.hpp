// Notices saves by polling, which works alike on every system, on network drives and in containers.
#pragma once

#include "core/files.hpp"
#include "core/os.hpp"

#include <map>
#include <set>
#include <vector>

namespace cellbake {

class Watcher {
public:
    /// Call before reading any file.
    void startRun();

    /// Call for files that we wrote ourselves, so that our own writing does not count as a change.
    void forget(const std::vector<Path>& files);

    /// Waits until one of `files` differs from how it was at `startRun`, and has then stayed still for a
    /// moment. Gives those that differ.
    std::set<Path> waitForChange(const std::set<Path>& files);

private:
    std::map<Path, os::FileVersion> versions_;
    std::filesystem::file_time_type start_;
};

} // namespace cellbake
