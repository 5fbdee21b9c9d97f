#include "image/deflate.hpp"

#include "core/buffer.hpp"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace cellbake {

std::string deflate(std::span<const std::uint8_t> bytes, Compression compression) {
    struct Free {
        void operator()(libdeflate_compressor* compressor) const { libdeflate_free_compressor(compressor); }
    };
    constexpr std::array levels{1, 1, 9};
    thread_local std::array<std::unique_ptr<libdeflate_compressor, Free>, levels.size()> compressors;
    auto& compressor = compressors.at(std::size_t(compression));
    if (!compressor)
        compressor.reset(libdeflate_alloc_compressor(levels.at(std::size_t(compression))));
    if (!compressor)
        throw std::bad_alloc();
    Buffer<char> out(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
    return {out.data(),
            libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size())};
}

std::string deflateVersion() {
    return LIBDEFLATE_VERSION_STRING;
}

} // namespace cellbake
