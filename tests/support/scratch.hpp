#pragma once

#include "core/files.hpp"
#include "core/hash.hpp"

#include <random>

namespace cellbake {

/// An empty folder that is removed with this object.
class Scratch {
public:
    Scratch()
        : path_(std::filesystem::temp_directory_path() / ("cellbake-" + hashText(std::random_device()()))) {
        createFolders(path_);
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const Path& path() const { return path_; }

private:
    Path path_;
};

} // namespace cellbake
