#include "image/deflate.hpp"

#include "core/buffer.hpp"
#include "image/fast_deflate.hpp"
#include "image/png_layout.hpp"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace cellbake {
namespace {

/// For few bytes, libdeflate can save the table of codes, which ours always writes.
bool suitsFastDeflate(std::span<const std::uint8_t> bytes, Effort effort) {
    return effort == Effort::quickest && bytes.size() > 2048;
}

template <int level>
libdeflate_compressor* compressorOfLevel() {
    thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>
        compressor(libdeflate_alloc_compressor(level), &libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    return compressor.get();
}

std::string withLibdeflate(std::span<const std::uint8_t> bytes, Effort effort,
                           decltype(&libdeflate_zlib_compress) compress) {
    libdeflate_compressor* compressor =
        effort == Effort::greatest ? compressorOfLevel<10>() : compressorOfLevel<1>();
    Buffer<char> out(libdeflate_zlib_compress_bound(compressor, bytes.size()));
    return {out.data(), compress(compressor, bytes.data(), bytes.size(), out.data(), out.size())};
}

} // namespace

std::string deflate(std::span<const std::uint8_t> bytes, Effort effort) {
    if (!suitsFastDeflate(bytes, effort))
        return withLibdeflate(bytes, effort, libdeflate_zlib_compress);
    std::string packed = "\x78\x01";
    appendFastDeflate(packed, bytes);
    png::appendBigEndian(packed, libdeflate_adler32(1, bytes.data(), bytes.size()));
    return packed;
}

std::string rawDeflate(std::span<const std::uint8_t> bytes, Effort effort) {
    if (!suitsFastDeflate(bytes, effort))
        return withLibdeflate(bytes, effort, libdeflate_deflate_compress);
    std::string packed;
    appendFastDeflate(packed, bytes);
    return packed;
}

std::string deflateVersion() {
    return LIBDEFLATE_VERSION_STRING;
}

} // namespace cellbake
