// What a game's code says of which tiles block.
#pragma once

#include "guess/layer_names.hpp"

namespace cellbake {

struct TileRule {
    enum Kind { byGid, exceptGid, byProperty, byShapes };

    Kind kind;
    std::string place;
    IdRanges gids{};
    std::vector<std::string> settings{}; ///< As NAME=VALUE.
    std::optional<LayerSet> layers{};    ///< Without them, it is for all.
    bool blocks = true;                  ///< Or else it frees what an earlier rule took.
};

struct TileRules {
    std::vector<TileRule> rules;
    /// The place of a rule that could not be read, if there is one.
    std::string unread{};
    /// The layers that the player is seen to collide with. It is true if a handler always runs on that.
    std::map<std::string, bool> met{};
};

/// From the calls of `setCollision` and its kin, in Phaser 2, 3 and 4.
TileRules readPhaserRules(const SourceText& source, const LayerNames& layers);

/// From lists such as `SOLID_TILES = [1, 2]`, and tests such as `if gid in (1, 2): walls.add(...)`. These
/// are guesses, since a game may count its tiles in its own way.
TileRules readOwnTests(const SourceText& source, const LayerNames& layers);

} // namespace cellbake
