// The one interface through which a bake writes.
#pragma once

#include "core/file_tree.hpp"

#include <memory>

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

} // namespace cellbake
