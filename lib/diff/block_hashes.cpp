#include "diff/block_hashes.hpp"

#include "diff/pixels.hpp"
#include "loader/block_reader.hpp"

namespace cellbake::diff {

BlockHashes::BlockHashes(const loader::BakedMap& map, Workers& workers) : map_(map), hashes_{0} {
    const BlockPages& pages = map.manifest().blocks.value();
    const Grid slots{pages.grid.size};
    std::vector<std::vector<Hash>> byPage(pages.counts.size());
    workers.forEach(byPage.size(), [&](std::size_t page) {
        const Image pixels = map.blocks()->readPage(page);
        const int columns = pixels.size.width / slots.cell.width;
        for (int slot = 0; slot < pages.counts[page]; ++slot)
            byPage[page].push_back(hashOf(pixels, slots.rectOf({slot % columns, slot / columns})));
    });
    for (const std::vector<Hash>& page : byPage)
        hashes_.insert(hashes_.end(), page.begin(), page.end());
}

std::vector<Hash> BlockHashes::listedIn(const std::string& name, const Rect& rect) const {
    std::vector<Hash> list = map_.blocks()->readList(name, rect.grown(map_.layout().bleed));
    for (Hash& entry : list)
        entry = hashes_[entry];
    return list;
}

} // namespace cellbake::diff
