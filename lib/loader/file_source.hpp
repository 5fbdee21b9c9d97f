// The loader's only way to a disk. An engine that keeps its assets elsewhere supplies its own.
#pragma once

#include "core/files.hpp"

namespace cellbake::loader {

class FileSource {
public:
    virtual ~FileSource() = default;

    /// All of a file in the baked folder; throws an Error when it cannot. Any thread may call it.
    virtual std::string read(const std::string& name) const = 0;

    /// What an Error calls the file.
    virtual std::string describe(const std::string& name) const { return name; }
};

class FolderSource : public FileSource {
public:
    explicit FolderSource(Path folder) : folder_(std::move(folder)) {}

    std::string read(const std::string& name) const override;
    std::string describe(const std::string& name) const override;

private:
    Path folder_;
};

} // namespace cellbake::loader
