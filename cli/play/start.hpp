// Where the character starts.
#pragma once

#include "loader/baked_map.hpp"

namespace cellbake::play {

/// The centre of an entity, in any letter case. Throws an Error that lists the names in use when none has
/// this one.
Vec2 placeOf(const loader::BakedMap& map, const std::string& entityName);

/// An entity with a name such as "Spawn" or "player_start", if there is one. Otherwise a point in the widest
/// stretch of drawn ground near the middle: an outline does not say which side is for walking, but obstacles
/// tend to be the smaller side.
Vec2 defaultStart(const loader::BakedMap& map);

} // namespace cellbake::play
