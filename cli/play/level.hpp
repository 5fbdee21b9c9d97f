// One baked map with a character in it: streaming and physics, without a window.
#pragma once

#include "loader/streamer.hpp"
#include "physics.hpp"

namespace cellbake::play {

/// Of the circle round the character's feet, in px. It fits through a door one 16 px tile wide.
inline constexpr double characterRadius = 5;

enum class Loading { inBackground, wait };

class Level {
public:
    Level(loader::BakedMap map, Vec2 start);

    const loader::World& world() const { return streamer_.world(); }
    Vec2 position() const { return physics_.positionOf(character_); }

    void stream(const Box& view, Loading loading);

    /// Moves the character for one fixed step, in px a second. It stands still until the walls round it are
    /// in.
    void step(Vec2 velocity);

private:
    loader::Streamer streamer_;
    Physics physics_;
    b2Body& character_;
};

} // namespace cellbake::play
