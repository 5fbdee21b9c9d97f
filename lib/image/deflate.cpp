#include "image/deflate.hpp"

#include "core/buffer.hpp"
#include "image/png_layout.hpp"

#include <fmt/format.h>
#include <isa-l.h>
#include <libdeflate.h>

#include <array>
#include <memory>
#include <new>
#include <stdexcept>

namespace cellbake {
namespace {

std::string withIsal(std::span<const std::uint8_t> bytes) {
    struct State {
        isal_zstream stream;
        std::array<std::uint8_t, ISAL_DEF_LVL2_DEFAULT> workspace;
    };
    thread_local const auto state = std::make_unique<State>();
    // With no earlier bytes to look back at, ISA-L 2.30 hashes the address of its state by mistake, and its
    // output varies from run to run. So we write the zlib header and the first byte ourselves, as an
    // uncompressed block, and give ISA-L that byte to look back at.
    const std::array<std::uint8_t, 8> opening{0x78, 0x01, 0, 1, 0, 0xFE, 0xFF, bytes.front()};
    Buffer<std::uint8_t> out(bytes.size() + bytes.size() / 8 + 1024);
    auto* const input = const_cast<std::uint8_t*>(bytes.data());
    isal_zstream& stream = state->stream;
    isal_deflate_init(&stream);
    stream.level = 2;
    stream.level_buf = state->workspace.data();
    stream.level_buf_size = std::uint32_t(state->workspace.size());
    isal_deflate_set_dict(&stream, input, 1);
    stream.next_in = input + 1;
    stream.avail_in = std::uint32_t(bytes.size() - 1);
    stream.next_out = std::copy(opening.begin(), opening.end(), out.data());
    stream.avail_out = std::uint32_t(out.size() - opening.size());
    stream.end_of_stream = 1;
    if (isal_deflate(&stream) != COMP_OK || stream.internal_state.state != ZSTATE_END)
        throw std::logic_error("ISA-L could not compress");
    std::string packed(reinterpret_cast<const char*>(out.data()), opening.size() + stream.total_out);
    png::appendBigEndian(packed, libdeflate_adler32(1, bytes.data(), bytes.size()));
    return packed;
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
    libdeflate_compressor* compressor = effort == Effort::greatest   ? compressorOfLevel<10>()
                                        : effort == Effort::thorough ? compressorOfLevel<6>()
                                                                     : compressorOfLevel<1>();
    Buffer<char> out(libdeflate_zlib_compress_bound(compressor, bytes.size()));
    return {out.data(), compress(compressor, bytes.data(), bytes.size(), out.data(), out.size())};
}

} // namespace

std::string deflate(std::span<const std::uint8_t> bytes, Effort effort) {
    if (effort == Effort::quickest && bytes.size() > 1)
        return withIsal(bytes);
    return withLibdeflate(bytes, effort, libdeflate_zlib_compress);
}

std::string rawDeflate(std::span<const std::uint8_t> bytes, Effort effort) {
    return withLibdeflate(bytes, effort, libdeflate_deflate_compress);
}

std::string deflateVersion() {
    return fmt::format("{} {}", LIBDEFLATE_VERSION_STRING, ISAL_VERSION);
}

} // namespace cellbake
