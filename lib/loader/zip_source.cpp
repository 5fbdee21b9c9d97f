#include "loader/zip_source.hpp"

#include "core/error.hpp"
#include "core/inflate.hpp"
#include "core/limits.hpp"
#include "core/os.hpp"
#include "core/text.hpp"
#include "format/names.hpp"

#include <libdeflate.h>

#include <cerrno>

namespace cellbake::loader {
namespace {

// The fixed parts of ZIP's three kinds of record.
constexpr std::size_t localHeaderSize = 30, directoryEntrySize = 46, endRecordSize = 22;
constexpr std::uint32_t stored = 0, deflated = 8;
/// Deflate never compresses by more than this. An entry that claims to is damaged, and gets no memory.
constexpr std::uint64_t greatestRatio = 1032;

std::uint32_t littleEndian(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | std::uint8_t(bytes[offset + size]);
    return value;
}

} // namespace

ZipSource::ZipSource(std::unique_ptr<std::istream> stream, std::string name) : name_(std::move(name)) {
    if (!stream->seekg(0, std::ios::end))
        throw Error(name_, "cannot read: " + std::generic_category().message(errno));
    size_ = std::uint64_t(stream->tellg());
    fill_ = [shared = std::shared_ptr(std::move(stream))](std::uint64_t offset, std::string& bytes) {
        shared->clear();
        return bool(shared->seekg(std::streamoff(offset)).read(bytes.data(), std::streamsize(bytes.size())));
    };
    readDirectory();
}

ZipSource::ZipSource(std::string bytes, std::string name) : name_(std::move(name)), size_(bytes.size()) {
    fill_ = [all = std::move(bytes)](std::uint64_t offset, std::string& part) {
        return all.copy(part.data(), part.size(), std::size_t(offset)) == part.size();
    };
    readDirectory();
}

void ZipSource::readDirectory() {
    // The end record is followed only by a comment, whose length it gives.
    const std::uint64_t tailSize = std::min<std::uint64_t>(size_, 1024);
    const std::string tail = bytesAt(size_ - tailSize, tailSize);
    const std::size_t end = tail.rfind("PK\5\6");
    if (end == std::string::npos || end + endRecordSize > tail.size() ||
        end + endRecordSize + littleEndian(tail, end + 20, 2) != tail.size()) {
        const std::string head = bytesAt(0, std::min<std::uint64_t>(size_, 64));
        if (std::string_view("PK\3\4").starts_with(head.substr(0, 4)))
            fail("it is cut short");
        const auto damage = findDamage(head);
        throw Error(name_, damage ? damage->cause : "this is neither a pack nor a baked folder");
    }

    const std::string directory = bytesAt(littleEndian(tail, end + 16, 4), littleEndian(tail, end + 12, 4));
    for (std::string_view rest = directory; !rest.empty();) {
        if (rest.size() < directoryEntrySize || !rest.starts_with("PK\1\2"))
            fail("its directory is broken");
        const auto field = [&](std::size_t offset, std::size_t size) {
            return littleEndian(rest, offset, size);
        };
        entries_[std::string(rest.substr(directoryEntrySize, field(28, 2)))] = {
            field(10, 2), field(16, 4), field(20, 4), field(24, 4), field(42, 4)};
        rest.remove_prefix(
            std::min(rest.size(), directoryEntrySize + field(28, 2) + field(30, 2) + field(32, 2)));
    }
}

void ZipSource::fail(const std::string& cause) const {
    throw Error(name_, "the pack is damaged (" + cause + "); run `cellbake build` again");
}

std::string ZipSource::bytesAt(std::uint64_t offset, std::uint64_t count) const {
    if (offset + count > size_)
        fail("a part of it lies past its end");
    std::string bytes(count, '\0');
    const std::lock_guard lock(mutex_);
    if (!fill_(offset, bytes))
        fail("it cannot be read to its end");
    return bytes;
}

std::string ZipSource::read(const std::string& name) const {
    const auto found = entries_.find(name);
    if (found == entries_.end())
        fail("it has no " + name);
    const Entry& entry = found->second;
    if ((entry.method != stored && entry.method != deflated) || entry.size > limits::fileBytes ||
        entry.size > greatestRatio * entry.packedSize)
        fail("its directory is wrong about " + name);
    const std::string header = bytesAt(entry.start, localHeaderSize);
    std::string bytes =
        bytesAt(entry.start + localHeaderSize + littleEndian(header, 26, 2) + littleEndian(header, 28, 2),
                entry.packedSize);
    if (entry.method == deflated) {
        std::string unpacked(entry.size, '\0');
        if (inflate(bytes, unpacked.data(), unpacked.size(), DeflateHeader::none) != unpacked.size())
            fail(name + " does not unpack");
        bytes = std::move(unpacked);
    }
    if (libdeflate_crc32(0, bytes.data(), bytes.size()) != entry.crc)
        fail("the checksum of " + name + " is wrong");
    return bytes;
}

std::shared_ptr<const FileSource> openBaked(const Path& path) {
    std::error_code ignored;
    if (is_regular_file(path, ignored) || (path.extension() == packExtension && !is_directory(path, ignored)))
        return std::make_shared<ZipSource>(os::openReplaceable(path), displayName(path));
    if (const Path pack = Path(path) += packExtension; !exists(path, ignored) && exists(pack, ignored))
        throw Error(displayName(path), "there is no such folder; did you mean " + displayName(pack) + "?");
    return std::make_shared<FolderSource>(path);
}

} // namespace cellbake::loader
