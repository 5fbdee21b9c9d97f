// Content hashes (XXH3, 64 bits): the same on every machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace cellbake {

using Hash = std::uint64_t;

Hash hashBytes(const void* data, std::size_t size);

inline Hash hashBytes(std::string_view bytes) {
    return hashBytes(bytes.data(), bytes.size());
}

/// Sixteen hexadecimal digits.
std::string hashText(Hash hash);
std::optional<Hash> parseHash(std::string_view text);

/// Hashes a sequence of values.
class Hasher {
public:
    template <class... Values>
    Hasher& add(const Values&... values) {
        (append(values), ...);
        return *this;
    }

    Hash value() const { return hashBytes(bytes_); }

private:
    template <class Value>
    void append(const Value& value) {
        if constexpr (std::is_convertible_v<Value, std::string_view>) {
            const std::string_view text = value;
            append(std::uint64_t(text.size()));
            bytes_ += text;
        } else {
            static_assert(std::is_floating_point_v<Value> || std::has_unique_object_representations_v<Value>);
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    }

    std::string bytes_;
};

} // namespace cellbake
