// Turns the files of a cell into a LoadedCell.
#pragma once

#include "loader/loaded_cell.hpp"

#include <mutex>

namespace cellbake::loader {

/// What to do about a file that is missing, changed or malformed.
enum class OnDamage { fail, takeAsEmpty };

/// Which cells get their `picture`.
enum class Pictures { all, unlessOfBlocks, none };

/// Threads may share one. The cells that it reads share their atlases.
class CellReader {
public:
    explicit CellReader(const BakedMap& map, OnDamage onDamage = OnDamage::fail)
        : map_(map), onDamage_(onDamage) {}

    CellPtr read(CellKey key, Pictures pictures = Pictures::all);
    /// Null when the cell has none.
    ImagePtr readPicture(CellKey key) const;
    std::vector<LoadedAnimation> withAtlases(const std::vector<Animation>& animations, int tier = noTier);

    /// Frees the atlases that no cell draws from any more.
    void dropUnusedAtlases();

private:
    void readPlane(LoadedCell& cell, Pictures pictures);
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
