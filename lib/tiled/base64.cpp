#include "tiled/base64.hpp"

#include "core/text.hpp"

#include <array>

namespace cellbake::tiled {

std::optional<std::string> decodeBase64(std::string_view text) {
    static constexpr auto values = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::int8_t, 256> table{};
        table.fill(-1);
        for (std::size_t i = 0; i < alphabet.size(); ++i)
            table[std::uint8_t(alphabet[i])] = std::int8_t(i);
        return table;
    }();
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    unsigned bits = 0, held = 0;
    for (const char c : text) {
        if (values[std::uint8_t(c)] < 0) {
            if (!isSpace(c) && c != '=')
                return std::nullopt;
            continue;
        }
        bits = bits << 6 | unsigned(values[std::uint8_t(c)]);
        if ((held += 6) >= 8)
            *out++ = char(bits >> (held -= 8));
    }
    bytes.resize(std::size_t(out - bytes.data()));
    return bytes;
}

} // namespace cellbake::tiled
