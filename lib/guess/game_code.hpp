// What a game's source code says of the names in its maps. It is read as text, whatever its language.
#pragma once

#include "guess/map_facts.hpp"

namespace cellbake {

using LayerNames = std::multimap<std::string, std::string>; ///< By folded name.

struct GameCode {
    std::set<std::string> quoted; ///< Its short strings and the layers that they stand for, folded.
    /// The layers that it uses beside words of collision, each with a place such as "src/level.py:40".
    std::map<std::string, std::string> collisionUses;
    /// The layers of whose objects it reads the place, and those of which it reads the size or the shape.
    std::set<std::string> placesRead, sizesRead;
    bool hasGravity = false;

    /// Takes in one file, if it is not a map that was exported as code.
    void read(const std::string& file, std::string_view text, const LayerNames& layerNames);

    bool quotes(const std::string& text) const;
    bool quotesMatch(const std::string& glob) const;
    /// The place for a layer that matches. Null for none.
    const std::string* collisionUse(const std::string& glob) const;
    /// Whether it picks its walls by name, and never names a layer that matches.
    bool passesOver(const std::string& glob) const;
};

} // namespace cellbake
