#include "core/name_words.hpp"

#include <algorithm>
#include <array>

namespace cellbake {

std::string nameWords(std::string_view name) {
    const auto isLower = [](char c) {
        return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
    };
    const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
    std::string words;
    char before = ' ';
    for (const char c : name) {
        if (isLower(c) || isUpper(c)) {
            if (!words.empty() && (isLower(before) ? isUpper(c) : !isUpper(before)))
                words += ' ';
            words += isUpper(c) ? char(c - 'A' + 'a') : c;
        }
        before = c;
    }
    return words;
}

int startRank(std::string_view name) {
    constexpr std::array<std::string_view, 26> leastSureFirst{"hero",          "joueur",
                                                              "jugador",       "jogador",
                                                              "spieler",       "игрок",
                                                              "player",        "main player",
                                                              "player entity", "player new game",
                                                              "player pos",    "player position",
                                                              "start pos",     "start player",
                                                              "spawn player",  "player spawn point",
                                                              "playerspawn",   "start position",
                                                              "start point",   "start",
                                                              "spawnpoint",    "spawn point",
                                                              "playerstart",   "player start",
                                                              "player spawn",  "spawn"};
    const auto* const found = std::find(leastSureFirst.begin(), leastSureFirst.end(), nameWords(name));
    return found == leastSureFirst.end() ? 0 : int(found - leastSureFirst.begin()) + 1;
}

} // namespace cellbake
