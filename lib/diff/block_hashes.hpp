// One new block renumbers all that follow it in a pack, so blocks are compared by a hash of their pixels.
#pragma once

#include "core/workers.hpp"
#include "loader/baked_map.hpp"

namespace cellbake::diff {

class BlockHashes {
public:
    /// Decodes each page once. The map must be a pack of blocks.
    BlockHashes(const loader::BakedMap& map, Workers& workers);

    /// Of the blocks that the file `name` lists for the cell at `rect`.
    std::vector<Hash> listedIn(const std::string& name, const Rect& rect) const;

private:
    const loader::BakedMap& map_;
    std::vector<Hash> hashes_; ///< By the block's number.
};

} // namespace cellbake::diff
