// What a game's source code says of the names in its maps, and of their tiles.
#pragma once

#include "guess/tile_rules.hpp"

namespace cellbake {

struct GameCode {
    /// What speaks against a layer.
    enum class Regard {
        open,       ///< The code handles it, or names no layer for collision at all.
        ignored,    ///< The code names others for collision, and at most draws this one.
        passedOver, ///< Also, most maps have one of those others, and so do most of this layer's.
    };

    GameCode() = default;
    GameCode(const SourceText& source, const ProjectFacts& maps);

    std::set<std::string> quoted;  ///< Its short strings and the layers that it names in any way, folded.
    std::set<std::string> members; ///< The words that follow a dot, folded.
    /// The layers that it uses beside words of collision, each with a place such as "src/level.py:40".
    std::map<std::string, std::string> collisionUses;
    /// The layers of whose objects it reads the place, and those of which it reads the size or the shape.
    std::set<std::string> placesRead, sizesRead;
    std::map<std::string, Regard> regards; ///< By layer.
    TileRules phaser, ownTests;
    bool hasGravity = false;

    bool quotes(const std::string& text) const;
    bool quotesMatch(const std::string& glob) const;
    /// The place for a layer that matches. Null for none.
    const std::string* collisionUse(const std::string& glob) const;
    /// The mildest for a layer that matches.
    Regard regardOf(const std::string& glob) const;
    bool ignores(const std::string& glob) const { return regardOf(glob) != Regard::open; }
    bool passesOver(const std::string& glob) const { return regardOf(glob) == Regard::passedOver; }
};

} // namespace cellbake
