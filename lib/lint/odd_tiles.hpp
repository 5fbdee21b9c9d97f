// Finds where the collision disagrees with the art, by how the project uses each tile everywhere else.
#pragma once

#include "lint/tile_census.hpp"

namespace cellbake::lint {

class TileHabits {
public:
    void learn(const TileCensus& census);
    /// `census` must have been learned.
    void findOddTiles(const TileCensus& census, Findings& findings) const;

private:
    struct Habit {
        UseCounts places{}, maps{};
    };

    bool isOdd(const Setting& setting, TileUse usual) const;

    std::map<TileKey, Habit> habits_;
    std::set<Setting> settings_;
    std::int64_t maps_ = 0;
};

} // namespace cellbake::lint
