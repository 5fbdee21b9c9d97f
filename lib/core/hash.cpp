#include "core/hash.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <charconv>

namespace cellbake {

Hash hashBytes(const void* data, std::size_t size) {
    return XXH3_64bits(data, size);
}

std::string hashText(Hash hash) {
    return fmt::format("{:016x}", hash);
}

std::optional<Hash> parseHash(std::string_view text) {
    Hash hash = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(text.data(), end, hash, 16).ptr != end)
        return std::nullopt;
    return hash;
}

} // namespace cellbake
