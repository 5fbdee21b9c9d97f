// Our Aseprite reader.
#include "core/error.hpp"
#include "image/decode.hpp"
#include "image/formats.hpp"
#include "image/png_layout.hpp"

using namespace cellbake;

namespace {

/// The seeds store their pixels in zlib streams of one plain block. This gives each the right checksum, which
/// a fuzzer cannot guess.
void mendChecksums(std::string& file) {
    constexpr std::string_view opening = "\x78\x01\x01";
    constexpr std::size_t headerBytes = 7, checksumBytes = 4;
    for (std::size_t at = file.find(opening); at < file.size(); at = file.find(opening, at + 1)) {
        const std::size_t first = at + headerBytes;
        const std::size_t count =
            first <= file.size() ? formats::littleEndian(file, at + opening.size(), 2) : 0;
        if (first + count + checksumBytes > file.size())
            continue;
        std::string checksum;
        png::appendBigEndian(checksum, libdeflate_adler32(1, &file[first], count));
        file.replace(first + count, checksumBytes, checksum);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string file(reinterpret_cast<const char*>(data), size);
    mendChecksums(file);
    try {
        if (formats::isAseprite(file) && imageSize(file, "fuzz.aseprite").area() < 1 << 16)
            decodeImage(file, "fuzz.aseprite");
    } catch (const Error&) {
    }
    return 0;
}
