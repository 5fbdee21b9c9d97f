#include "output/zip_writer.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

namespace cellbake {
namespace {

/// The seal is this word, the fingerprint in 16 digits, and in 8 more the CRC-32 of every byte before them.
constexpr std::string_view sealWord = "cellbake";
constexpr std::size_t crcDigits = 8, sealSize = sealWord.size() + 16 + crcDigits;

struct Field {
    std::uint64_t value;
    int bytes;
};

std::string littleEndian(std::initializer_list<Field> fields) {
    std::string out;
    for (const auto [value, bytes] : fields)
        for (int i = 0; i < bytes; ++i)
            out += char(value >> 8 * i);
    return out;
}

std::string crcText(std::uint32_t crc) {
    return fmt::format("{:08x}", crc);
}

} // namespace

ZipEntry::ZipEntry(std::string content, std::optional<Effort> effort)
    : size(content.size()), crc(libdeflate_crc32(0, content.data(), size)), isDeflated(effort) {
    if (effort)
        bytes = rawDeflate({reinterpret_cast<const std::uint8_t*>(content.data()), size}, *effort);
    if (!effort || bytes.size() >= size) {
        bytes = std::move(content);
        isDeflated = false;
    }
}

void ZipWriter::append(std::string_view bytes) {
    if ((size_ += bytes.size()) > limits::fileBytes || entries_ >= UINT16_MAX)
        throw Error(fmt::format(
            "the pack would be larger than the limit of {} MiB; bake the map in parts, or to a folder",
            limits::fileBytes >> 20));
    crc_ = libdeflate_crc32(crc_, bytes.data(), bytes.size());
    draft_.append(bytes);
}

void ZipWriter::add(const std::string& name, const ZipEntry& entry) {
    // The earliest date that ZIP has, so that the same input gives the same bytes.
    constexpr int version = 20, firstOfJanuary1980 = 0x21;
    const std::string shared = littleEndian({{version, 2},
                                             {0, 2},
                                             {entry.isDeflated ? 8U : 0U, 2},
                                             {0, 2},
                                             {firstOfJanuary1980, 2},
                                             {entry.crc, 4},
                                             {entry.bytes.size(), 4},
                                             {entry.size, 4},
                                             {name.size(), 2},
                                             {0, 2}});
    directory_ += "PK\1\2" + littleEndian({{version, 2}}) + shared + std::string(10, '\0') +
                  littleEndian({{size_, 4}}) + name;
    ++entries_;
    append("PK\3\4" + shared + name);
    append(entry.bytes);
}

std::uint64_t ZipWriter::finish(Hash madeFrom) {
    append(directory_ + "PK\5\6" +
           littleEndian(
               {{0, 4}, {entries_, 2}, {entries_, 2}, {directory_.size(), 4}, {size_, 4}, {sealSize, 2}}) +
           std::string(sealWord) + hashText(madeFrom));
    append(crcText(crc_));
    draft_.commit();
    return size_;
}

std::optional<Hash> sealOf(std::string_view pack) {
    if (pack.size() < sealSize ||
        !pack.ends_with(crcText(libdeflate_crc32(0, pack.data(), pack.size() - crcDigits))))
        return std::nullopt;
    return parseHash(pack.substr(pack.size() - sealSize + sealWord.size(), 16));
}

bool looksLikePack(std::string_view bytes) {
    constexpr std::size_t nameOffset = 30;
    if (bytes.size() >= sealSize && bytes.substr(bytes.size() - sealSize).starts_with(sealWord))
        return true;
    const auto mayStart = [](std::string_view text, std::string_view start) {
        return start.starts_with(text.substr(0, start.size()));
    };
    const std::string_view firstName = bytes.substr(std::min(bytes.size(), nameOffset));
    return mayStart(bytes, "PK\3\4") &&
           (mayStart(firstName, "0.bin") || mayStart(firstName, "manifest.json"));
}

} // namespace cellbake
