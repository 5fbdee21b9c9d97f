// Notices saves by polling, which works alike on every system, on network drives and in containers.
#pragma once

#include "core/files.hpp"

#include <map>
#include <set>

namespace cellbake::cli {

class Watcher {
public:
    /// Call before reading any file.
    void startRun();

    /// Waits until one of `files` differs from how it was at `startRun`, and has then stayed still for a
    /// moment. Gives those that differ.
    std::set<Path> waitForChange(const std::set<Path>& files);

private:
    using State = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    static State stateOf(const Path& file);

    std::map<Path, State> states_;
    std::filesystem::file_time_type start_;
};

} // namespace cellbake::cli
