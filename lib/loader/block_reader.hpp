// Puts a picture of a pack together from its blocks.
#pragma once

#include "core/file_source.hpp"
#include "format/blocks.hpp"
#include "image/image.hpp"
#include "loader/recent_cache.hpp"

#include <span>

namespace cellbake::loader {

/// Threads may share one. All its functions throw an Error for a damaged file.
class BlockReader {
public:
    BlockReader(const BlockPages& pages, std::shared_ptr<const FileSource> files);

    /// The blocks that the file `name` lists for `area`: coat after coat, and in each row by row.
    std::vector<std::uint64_t> readList(const std::string& name, const Rect& area) const;
    /// `area` is the cell's rectangle with its bleed.
    Image readPicture(const std::string& name, const Rect& area) const;
    Image readPage(std::size_t page) const;

    /// `block` is a number that `readList` gave, and not 0.
    std::size_t pageOf(std::uint64_t block) const;
    Point cornerOf(std::uint64_t block, std::size_t page, Size pageSize) const;

private:
    struct Page;

    std::string pageBytes(std::size_t page) const;
    void drawCoat(Image& picture, const Rect& area, std::span<const std::uint64_t> numbers,
                  bool isFirst) const;

    BlockGrid grid_;
    /// The number of each page's first block. One more entry marks the end of the last page.
    std::vector<std::uint64_t> firstOfPage_;
    std::shared_ptr<const FileSource> files_;
    mutable RecentCache<Page> pages_{48};
};

} // namespace cellbake::loader
