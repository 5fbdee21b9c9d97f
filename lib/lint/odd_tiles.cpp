#include "lint/odd_tiles.hpp"

#include "lint/patches.hpp"

#include <algorithm>

namespace cellbake::lint {

void TileHabits::learn(const TileCensus& census) {
    for (const auto& [tile, counts] : census.counts) {
        Habit& habit = habits_[tile];
        for (std::size_t use = 0; use < counts.size(); ++use) {
            habit.places[use] += counts[use];
            habit.maps[use] += counts[use] > 0 ? 1 : 0;
        }
    }
    maps_ += census.counts.empty() ? 0 : 1;
    settings_.insert(census.settings.begin(), census.settings.end());
}

bool TileHabits::isOdd(const Setting& setting, TileUse usual) const {
    const auto [tile, below, here] = setting;
    const auto& [places, maps] = habits_.at(tile);
    constexpr std::int64_t mostMaps = 1; // What a project does in more maps, it does on purpose.
    // Moss blocks only where it grows on a wall. So a tile must be as usual on this same ground, or block on
    // none.
    const bool isOwnHabit = usual == TileUse::walkedUnder || settings_.contains({tile, below, usual}) ||
                            (usual == TileUse::blocking && settings_.contains({tile, noTile, usual}));
    const auto isUsual = [&, here = here](const UseCounts& counts) {
        return counts[std::size_t(usual)] >= odds * std::max<std::int64_t>(counts[std::size_t(here)], 1);
    };
    // Trim, such as a door frame, is too rare to have a habit. So a few places will do where it hangs on a
    // wall.
    constexpr std::int64_t fewPlaces = 3;
    const auto ground = habits_.find(below);
    const bool isTrimOnWall = usual == TileUse::blocking && places[std::size_t(here)] == 1 &&
                              places[std::size_t(usual)] >= fewPlaces && ground != habits_.end() &&
                              isUsual(ground->second.places);
    // A wall is unseen only on ground. A scarce tile that lies on another is a thing, and may be meant to
    // block.
    const bool isThing =
        here == TileUse::blocking && below != noTile && places[std::size_t(usual)] < odds * odds;
    // One map may put any tile in the foreground.
    const bool isLocal = usual == TileUse::walkedUnder && maps[std::size_t(usual)] == 1 && maps_ > 1;
    return isOwnHabit && !isThing && !isLocal && maps[std::size_t(here)] <= mostMaps &&
           (isUsual(places) || isTrimOnWall);
}

void TileHabits::findOddTiles(const TileCensus& census, Findings& findings) const {
    using enum TileUse;
    struct Oddity {
        TileUse here, usual;
        const char *usually, *but;
    };
    constexpr std::array oddities{Oddity{walkedOn, blocking, "blocks", "not here"},
                                  Oddity{blocking, walkedOn, "is free to walk on", "blocks here"},
                                  Oddity{walkedOn, walkedUnder, "is over the player", "lies under here"}};
    std::set<const TileCensus::Suspect*> found;
    for (const auto& [here, usual, usually, but] : oddities) {
        std::map<std::string, std::multimap<Point, const TileCensus::Suspect*>> byFile;
        for (const TileCensus::Suspect& suspect : census.suspects) {
            if (std::get<TileUse>(suspect.setting) == here && (usual == walkedUnder || !suspect.isCovered) &&
                isOdd(suspect.setting, usual) && found.insert(&suspect).second)
                byFile[census.layers[suspect.layer].file].emplace(suspect.square, &suspect);
        }
        for (auto& [file, squares] : byFile) {
            std::vector<std::vector<const TileCensus::Suspect*>> patches;
            while (!squares.empty())
                patches.push_back(takePatch(squares));
            // One forgotten wall opens many places. But what is put in, or put under, again and again is
            // meant.
            constexpr std::size_t mostPatches = 2;
            if (usual != blocking && patches.size() > mostPatches)
                continue;
            for (const auto& patch : patches) {
                const TileCensus::Suspect& first = *patch.front();
                if (usual == blocking && patch.size() == 1 && first.isBorderStep)
                    continue;
                const UseCounts& places = habits_.at(std::get<0>(first.setting)).places;
                const std::string& tile = first.name;
                findings.push_back(
                    {Kind::oddTile, census.layers[first.layer], first.point,
                     fmt::format("has {} {}; it {} in {} of its {} places, but {}", tile,
                                 placeText(first.square, patch.size()), usually, places[std::size_t(usual)],
                                 places[std::size_t(usual)] + places[std::size_t(here)], but),
                     fmt::format("{} {}", tile, usually)});
            }
        }
    }
    findings.insert(findings.end(), census.holes.begin(), census.holes.end());
}

} // namespace cellbake::lint
