#pragma once

#include "core/file_source.hpp"
#include "format/manifest.hpp"
#include "loader/recent_cache.hpp"

namespace cellbake::loader {

/// The files of a pack. They lie end to end in bundles, so that small ones are compressed together.
class BundleSource : public FileSource {
public:
    BundleSource(std::shared_ptr<const FileSource> entries, std::shared_ptr<const Manifest> manifest)
        : entries_(std::move(entries)), manifest_(std::move(manifest)) {}

    std::string read(const std::string& name) const override {
        const auto listed = manifest_->files.find(name);
        if (listed == manifest_->files.end())
            throw Error(describe(name), "the pack has no such file; run `cellbake build` again");
        const FileRecord& file = listed->second;
        const auto bundle =
            bundles_.get(file.bundle, [&] { return entries_->read(bundleName(file.bundle)); });
        if (file.offset + file.bytes > bundle->size())
            throw Error(describe(name), "the file lies outside its bundle; run `cellbake build` again");
        return bundle->substr(file.offset, file.bytes);
    }
    std::string describe(const std::string& name) const override { return entries_->describe(name); }

private:
    std::shared_ptr<const FileSource> entries_;
    std::shared_ptr<const Manifest> manifest_;
    mutable RecentCache<std::string> bundles_{24};
};

} // namespace cellbake::loader
