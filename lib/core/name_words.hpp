// What the names in a map say to a person.
#pragma once

#include <string>
#include <string_view>

namespace cellbake {

/// The words of a name in lower case, without numbers: "overPlayer_2" gives "over player".
std::string nameWords(std::string_view name);

/// Above 0 for a name that games give to the player's start, and higher for a surer one.
int startRank(std::string_view name);

} // namespace cellbake
