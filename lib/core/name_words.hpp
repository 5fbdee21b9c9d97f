// Reads the names in a map as English words, to guess what things are for.
#pragma once

#include <string>
#include <string_view>

namespace cellbake {

/// The words of a name in lower case, without numbers: "overPlayer_2" gives "over player".
std::string nameWords(std::string_view name);

/// How likely a name is to mark the player's start: 0 for not at all, and higher for more likely.
int startRank(std::string_view name);

} // namespace cellbake
