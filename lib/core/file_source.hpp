// The one interface through which files are read. An engine that keeps its assets elsewhere supplies its own.
#pragma once

#include "core/paths.hpp"

namespace cellbake {

class FileSource {
public:
    virtual ~FileSource() = default;

    /// All of a file; throws an Error when it cannot. Any thread may call it.
    virtual std::string read(const std::string& name) const = 0;
    /// The name to show for this file in an error message.
    virtual std::string describe(const std::string& name) const { return name; }
};

class FolderSource : public FileSource {
public:
    explicit FolderSource(Path folder) : folder_(std::move(folder)) {}

    std::string read(const std::string& name) const override { return readFile(pathOf(name)); }
    std::string describe(const std::string& name) const override { return displayName(pathOf(name)); }

private:
    Path pathOf(const std::string& name) const { return folder_ / pathFromUtf8(name); }

    Path folder_;
};

} // namespace cellbake
