#pragma once

#include "core/os.hpp"
#include "output/new_folder.hpp"
#include "output/output_tree.hpp"

#include <optional>

namespace cellbake {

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
