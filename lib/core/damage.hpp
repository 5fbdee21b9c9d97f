// Helps to word the error for a file that does not parse.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cellbake {

/// The line, from 1, that holds the byte at `offset`.
int lineAt(std::string_view text, std::size_t offset);

/// Why a text that does not parse is broken, when the cause is a familiar one.
struct Damage {
    int line;
    std::string cause;
};
std::optional<Damage> findDamage(std::string_view text);

} // namespace cellbake
