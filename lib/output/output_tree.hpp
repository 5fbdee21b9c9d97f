// The one interface through which a bake writes.
#pragma once

#include "core/file_tree.hpp"
#include "core/files.hpp"
#include "core/os.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <set>

namespace cellbake {

/// A file that is written piece by piece, and takes the place of the old one in one step. Unless it is
/// committed, it leaves nothing behind.
class Draft {
public:
    virtual ~Draft() = default;
    virtual void append(std::string_view bytes) = 0;
    virtual void commit() = 0;
};

/// Each throws an Error when it cannot. Threads may call them at once, for different names.
class OutputTree : public virtual FileTree {
public:
    /// No file may have the name yet. A reader may meet half of this one.
    virtual void write(const std::string& name, std::string_view bytes) = 0;
    /// A reader meets the old file or the new one, whole.
    virtual void replace(const std::string& name, std::string_view bytes) = 0;
    /// Waits while another run has a draft of this name.
    virtual std::unique_ptr<Draft> draft(const std::string& name) = 0;
    virtual void remove(const std::string& name) = 0;
};

/// What a run did to its output. The manifest is not counted.
struct OutputChanges {
    std::size_t files = 0, written = 0, removed = 0;
    std::uint64_t bytes = 0;
};

/// Creates a folder with its parents, and at the end removes those of them that stayed empty.
class NewFolder {
public:
    explicit NewFolder(const Path& path) : path_(absolutePath(path)) { create(); }
    NewFolder(const NewFolder&) = delete;
    NewFolder& operator=(const NewFolder&) = delete;

    ~NewFolder() { removeIfEmpty(); }

    void removeIfEmpty();
    /// May be called again, since another run that fails removes the empty folders that it made.
    void create();

private:
    Path path_;
    /// Deepest first, and each once: a second removal could hit the folder of the next run.
    std::set<Path, std::greater<>> created_;
};

/// A folder on the disk. If it had to be created and nothing is then written, it is removed again.
class DiskOutput : public DiskTree, public OutputTree {
public:
    explicit DiskOutput(const Path& folder) : DiskTree(absolutePath(folder)), created_(folder) {}
    ~DiskOutput() override { created_.removeIfEmpty(); } // While it is still locked.

    /// Waits until no other run has the folder, and has it until this object ends.
    void lock();

    void write(const std::string& name, std::string_view bytes) override { writeFile(pathOf(name), bytes); }
    void replace(const std::string& name, std::string_view bytes) override {
        replaceFile(pathOf(name), bytes);
    }
    std::unique_ptr<Draft> draft(const std::string& name) override;
    void remove(const std::string& name) override;

private:
    NewFolder created_;
    std::optional<os::FolderLock> lock_;
};

} // namespace cellbake
