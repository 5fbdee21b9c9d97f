// The signs by which one layer, tile or object says that it blocks, or that it does not.
#pragma once

#include "guess/phrases.hpp"

#include <algorithm>

namespace cellbake {

// The lists have the words of other languages too.
inline const Phrases collisionWords{"collisions", "collision", "colliders", "collider", "collid*",
                                    "colli*",     "colis*",    "kolli*",    "koliz*",   "коллиз*",
                                    "碰撞*",      "当たり*",   "hitbox*"};
inline const Phrases blockingWords =
    collisionWords + Phrases{"blocking",     "blocked",    "blocker*",  "solid",      "solids",   "obstac*",
                             "impass*",      "unwalkable", "no walk",   "nowalk",     "barrier*", "physics",
                             "non walkable", "obstác*",    "hinderni*", "препятств*", "障碍*"};
/// Shapes are drawn to block. Tiles of such a name are often just art.
inline const Phrases wallWords{"walls",  "wall",        "platforms",   "platform",  "blocks", "block",
                               "brick*", "boundar*",    "mur",         "murs",      "muro",   "muros",
                               "muren",  "pared",       "parede",      "paredes",   "wände",  "mauer*",
                               "ściany", "duvar*",      "стена",       "стены",     "墙*",    "壁*",
                               "벽*",    "plataforma*", "plateforme*", "plattform*"};
inline const Phrases groundWords{"ground", "grounds", "floor",   "floors", "terrain", "ceiling",
                                 "slope*", "ledge*",  "one way", "oneway", "border*", "bounds",
                                 "sol",    "suelo",   "chao",    "chão",   "boden"};
inline const Phrases mainLayerWords{"^ground$", "terrain", "^tiles$",      "^main$",
                                    "^level$",  "^world$", "^foreground$", "^fg$"};
inline const Phrases bulkyWords{"tree*",  "rock*",  "water",     "fence*",    "building*",
                                "house*", "cliff*", "mountain*", "furniture", "object*"};
inline const Phrases backgroundWords{"background", "backdrop", "bg",      "back",
                                     "sky",        "deco*",    "shadow*", "parallax"};
/// What a player walks into, and not against.
inline const Phrases passableWords{
    "trigger*", "sensor*",   "event*",   "spawn*",    "start",    "enem*",       "npc*",
    "mob",      "mobs",      "monster*", "creature*", "camera*",  "light*",      "portal*",
    "warp*",    "teleport*", "exit*",    "entrance*", "goal",     "checkpoint*", "transition*",
    "coin*",    "item*",     "pickup*",  "collect*",  "ladder*",  "encounter*",  "food",
    "fruit*",   "gem",       "gems",     "powerup*",  "power up", "climb*"};
/// What hurts a player who touches it.
inline const Phrases hazardWords{"spike*", "hazard*", "damage", "death", "dead*",  "kill*",
                                 "lava",   "acid",    "trap",   "traps", "poison*"};
/// What does not stay, and so is no part of the walls even if it blocks.
inline const Phrases movingWords{"moving", "movable", "falling", "break*", "destruct*", "push*"};
/// What shapes are for when they are no plain walls, even beside one of the words above.
inline const Phrases purposeWords =
    passableWords + movingWords + hazardWords +
    Phrases{"zone*",   "area*",     "region*",  "path*",   "waypoint*", "patrol*",
            "door*",   "chest*",    "sound*",   "music",   "dialog*",   "interact*",
            "switch*", "location*", "bounding", "player*", "key",       "keys"};

inline bool has(const std::string& name, const Phrases& phrases) {
    return phraseIn(name, phrases).has_value();
}

template <class Test>
std::size_t countObjects(const LayerFacts& layer, const Test& test) {
    return std::size_t(std::count_if(layer.objects.begin(), layer.objects.end(), test));
}

bool hasPurpose(const std::string& name);
bool saysItBlocks(const std::string& name);
/// Whether the name is one word, and that is among the phrases.
bool isWholly(const std::string& name, const Phrases& phrases);

/// The value of --solid for a property that says "this blocks", such as `walkable=false`. Empty for any
/// other.
std::string solidSetting(const Property& property);
/// The value of --not-solid for a tile or object that says "this does not block". Empty for any other.
std::string openSetting(const Tags& tags);
/// The name or class by which an object says that it blocks, or nothing.
std::string solidLabel(const ObjectFacts& object);
/// The value of --not-solid for a tile or object that sounds like no wall, such as "exit". Empty for any
/// other.
std::string passableLabel(const Tags& tags);

/// Those without a name or a class.
std::size_t bareShapes(const LayerFacts& layer);
std::size_t tileObjects(const LayerFacts& layer);
/// Whether it cannot block whole, since the player would have nowhere to stand.
bool isGround(const LayerFacts& layer);
/// Whether its tiles look as if they only mark places, and are no art.
bool looksLikeMarkers(const LayerFacts& layer);
/// Whether some of its tiles have a true flag such as `collides`, and others have no property at all.
bool isPartlyFlagged(const LayerFacts& layer);
/// Whether its walls are told by their own names from the other things beside them.
bool hasNamedWallsAmongThings(const LayerFacts& layer);

/// What speaks for a layer in one map.
struct Evidence {
    int score = 0;
    std::vector<std::string_view> reasons;

    void add(bool applies, int weight, std::string_view reason) {
        score += applies ? weight : 0;
        if (applies && weight > 0)
            reasons.push_back(reason);
    }
};
constexpr int likelyScore = 3;

/// For a layer that does not say that it blocks.
Evidence evidenceOf(const LayerFacts& layer);

} // namespace cellbake
