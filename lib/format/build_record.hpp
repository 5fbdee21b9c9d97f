// The part of manifest.json that only cellbake reads: how the files were made.
#pragma once

#include "format/manifest.hpp"
#include "format/options.hpp"

#include <set>

namespace cellbake {

struct StageRecord {
    /// The fingerprint of the stage's input. Only for stages whose files are kept or made again all together.
    Hash madeFrom = 0;
    /// The fingerprints of pictures that turned out transparent, and so have no file.
    std::set<Hash> blank{};

    bool operator==(const StageRecord&) const = default;
};

struct BuildRecord {
    BakeOptions options;
    std::map<Stage, StageRecord> stages{}; ///< The stages whose files are in the output.
    /// For each image, the fingerprint of what it was painted from.
    std::map<std::string, Hash, std::less<>> madeFrom{};

    bool operator==(const BuildRecord&) const = default;
};

/// All of manifest.json.
struct FullManifest : Manifest {
    BuildRecord record;

    bool operator==(const FullManifest&) const = default;
};

/// Throws as `readManifest` does.
FullManifest readFullManifest(std::string_view text, const std::string& name);
std::string writeManifest(const Manifest& manifest, const BuildRecord& record);

/// How every manifest that this version writes begins.
std::string manifestOpening(bool isFinished, bool isPack);

/// The manifest that a folder has while a run writes its files. `tiledFiles` are the hashes of the split maps
/// that cellbake wrote, so that the next run can still tell them from those that a user has edited.
std::string unfinishedManifest(const std::set<Hash>& tiledFiles);

} // namespace cellbake
