// Gathers a map's files into the bundles of a pack.
#pragma once

#include "core/workers.hpp"
#include "format/build_record.hpp"
#include "output/zip_writer.hpp"

#include <mutex>

namespace cellbake {

/// The pack that a run finds at its output path.
struct LastPack {
    std::optional<Hash> madeFrom; ///< Absent when there is no pack, or it is not whole.
    std::uint64_t bytes = 0;
};

/// Throws when something else has the name, or a pack of a newer version.
LastPack surveyPack(const FileTree& folder, const std::string& name);

class PackWriter {
public:
    /// `manifest` lists no files yet.
    PackWriter(Draft& draft, FullManifest manifest);

    /// Goes into the pack at once, so images must come from one thread and in an order that never varies.
    /// All the `names` share the bytes.
    void putImage(const std::vector<std::string>& names, std::string_view png);
    /// Waits in memory until the end. Safe to call from any thread, in any order.
    void put(const std::string& name, std::string_view bytes);

    /// Gives the size of the pack.
    std::uint64_t commit(std::optional<BlockPages> blocks, Hash madeFrom, Workers& workers);

private:
    void flushImages();
    /// Gives the bundles of what is waiting.
    std::vector<std::string> bundleWaitingFiles();

    ZipWriter zip_;
    FullManifest manifest_;
    int bundles_ = 0;
    std::string images_;
    std::mutex mutex_;
    std::map<std::string, std::string> waiting_;
};

} // namespace cellbake
