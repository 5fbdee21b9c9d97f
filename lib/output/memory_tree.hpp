#pragma once

#include "core/error.hpp"
#include "output/output_tree.hpp"

#include <map>
#include <mutex>

namespace cellbake {

/// Files in memory, in place of the disk. A folder is there when a file lies in it.
class MemoryTree : public OutputTree {
public:
    std::map<std::string, std::string> files;

    std::string read(const std::string& name) const override {
        if (!files.contains(name))
            throw Error(name, "cannot read: there is no such file");
        return files.at(name);
    }

    EntryKind kindOf(const std::string& name) const override {
        return files.contains(name) ? EntryKind::file
               : list(name).empty() ? EntryKind::none
                                    : EntryKind::folder;
    }

    std::vector<TreeEntry> list(const std::string& folder) const override {
        const std::string prefix = folder.empty() || folder.ends_with('/') ? folder : folder + '/';
        std::vector<TreeEntry> entries;
        for (auto file = files.lower_bound(prefix); file != files.end() && file->first.starts_with(prefix);
             ++file) {
            const std::string rest = file->first.substr(prefix.size()), name = rest.substr(0, rest.find('/'));
            if (entries.empty() || entries.back().name != name)
                entries.push_back({name, name == rest ? EntryKind::file : EntryKind::folder});
        }
        return entries;
    }

    void write(const std::string& name, std::string_view bytes) override { replace(name, bytes); }

    void replace(const std::string& name, std::string_view bytes) override {
        const std::lock_guard lock(mutex_);
        files[name] = bytes;
    }

    std::unique_ptr<Draft> draft(const std::string& name) override {
        struct MemoryDraft : Draft {
            MemoryTree& tree;
            std::string name, content;

            MemoryDraft(MemoryTree& owner, std::string fileName) : tree(owner), name(std::move(fileName)) {}
            void append(std::string_view bytes) override { content += bytes; }
            void commit() override { tree.replace(name, content); }
        };
        return std::make_unique<MemoryDraft>(*this, name);
    }

    void remove(const std::string& name) override {
        const std::lock_guard lock(mutex_);
        files.erase(name);
    }

private:
    std::mutex mutex_;
};

} // namespace cellbake
