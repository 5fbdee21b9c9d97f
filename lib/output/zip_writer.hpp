// Writes a pack's ZIP file. Its comment, the seal, says what the pack was made from and that it is whole.
#pragma once

#include "core/hash.hpp"
#include "image/deflate.hpp"
#include "output/output_tree.hpp"

namespace cellbake {

struct ZipEntry {
    /// Without an effort, the content is stored as it is.
    ZipEntry(std::string content, std::optional<Effort> effort);

    std::size_t size;
    std::uint32_t crc;
    bool isDeflated;
    std::string bytes;
};

class ZipWriter {
public:
    explicit ZipWriter(Draft& draft) : draft_(draft) {}

    /// Throws when the file would pass the limit.
    void add(const std::string& name, const ZipEntry& entry);
    /// Commits the draft, and gives its size.
    std::uint64_t finish(Hash madeFrom);

private:
    void append(std::string_view bytes);

    Draft& draft_;
    std::string directory_;
    std::uint64_t size_ = 0, entries_ = 0;
    std::uint32_t crc_ = 0;
};

/// The fingerprint in the seal. Nothing when any byte of the pack is not as it was written.
std::optional<Hash> sealOf(std::string_view pack);

/// Whether this seems to be a pack, even one that is damaged or cut short.
bool looksLikePack(std::string_view bytes);

} // namespace cellbake
