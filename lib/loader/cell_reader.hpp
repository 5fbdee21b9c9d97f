// Turns the files of a cell into a LoadedCell.
#pragma once

#include "loader/loaded_cell.hpp"

#include <mutex>

namespace cellbake::loader {

/// What to do about a file that is missing, changed or malformed.
enum class OnDamage { fail, takeAsEmpty };

/// Whether a cell of a pack of blocks gets its `picture`.
enum class Blocks { join, leave };

/// Threads may share one. The cells that it reads share their atlases.
class CellReader {
public:
    explicit CellReader(const BakedMap& map, OnDamage onDamage = OnDamage::fail)
        : map_(map), onDamage_(onDamage) {}

    CellPtr read(CellKey key, Blocks blocks = Blocks::join);
    std::vector<LoadedAnimation> withAtlases(const std::vector<Animation>& animations, int tier = noTier);

    /// Frees the atlases that no cell draws from any more.
    void dropUnusedAtlases();

private:
    void readPlane(LoadedCell& cell, Blocks blocks);
    void readObjectCell(LoadedCell& cell);
    ImagePtr atlasNamed(const std::string& name);

    template <class Read>
    void guarded(Read read) const;

    const BakedMap& map_;
    OnDamage onDamage_;
    std::mutex atlasMutex_;
    std::map<std::string, ImagePtr> atlases_;
};

} // namespace cellbake::loader
