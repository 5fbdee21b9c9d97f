#include "image/deflate.hpp"

#include "core/buffer.hpp"

#include <fmt/format.h>
#include <isa-l.h>
#include <libdeflate.h>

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
    // Data that does not shrink is stored, with 5 bytes more for each 64 KiB.
    Buffer<std::uint8_t> out(bytes.size() + bytes.size() / 1024 + ISAL_DEF_MAX_HDR_SIZE);
    isal_zstream& stream = state->stream;
    isal_deflate_stateless_init(&stream);
    stream.level = 2;
    stream.level_buf = state->workspace.data();
    stream.level_buf_size = std::uint32_t(state->workspace.size());
    stream.gzip_flag = IGZIP_ZLIB;
    stream.end_of_stream = 1;
    stream.next_in = const_cast<std::uint8_t*>(bytes.data());
    stream.avail_in = std::uint32_t(bytes.size());
    stream.next_out = out.data();
    stream.avail_out = std::uint32_t(out.size());
    if (isal_deflate_stateless(&stream) != COMP_OK)
        throw std::logic_error("ISA-L could not compress");
    return {reinterpret_cast<const char*>(out.data()), stream.total_out};
}

template <int level>
std::string withLibdeflate(std::span<const std::uint8_t> bytes) {
    thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>
        compressor(libdeflate_alloc_compressor(level), &libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    Buffer<char> out(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
    return {out.data(),
            libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), out.data(), out.size())};
}

} // namespace

std::string deflate(std::span<const std::uint8_t> bytes, Effort effort) {
    if (effort == Effort::quickest)
        return withIsal(bytes);
    return effort == Effort::quick ? withLibdeflate<1>(bytes) : withLibdeflate<10>(bytes);
}

std::string deflateVersion() {
    return fmt::format("{} {}", LIBDEFLATE_VERSION_STRING, ISAL_VERSION);
}

} // namespace cellbake
