// One baked map with a character in it: streaming and physics, without a window.
#pragma once

#include "loader/viewport.hpp"
#include "physics.hpp"
#include "triggers.hpp"

namespace cellbake::play {

/// Of the circle round the character's feet, in px. It fits through a door one 16 px tile wide.
inline constexpr double characterRadius = 5;

enum class Shot { main, minimap };

class Level {
public:
    Level(loader::BakedMap map, Vec2 start);
    /// Goes on from where the character is in `earlier`, with its layers switched and its tiles changed as
    /// there.
    Level(loader::BakedMap map, const Level& earlier);

    const loader::World& world() const { return streamer_.world(); }
    Vec2 position() const { return physics_.positionOf(character_); }

    void stream(const Box& view, loader::Wait wait);
    loader::DrawList draw(Shot shot, const Box& view, double zoom, std::int64_t time, loader::Wait wait);

    /// Moves the character for one fixed step, in px a second. It stands still until the walls round it are
    /// in.
    void step(Vec2 velocity);

    /// A zone that hides or shows the layer overrules this while the character is in it.
    /// Throws an Error when no separate layer has the name.
    void switchLayer(const std::string& name, bool on);

private:
    void obeyZones();
    bool isWanted(int layer) const;
    void setSwitches(const std::string& name, bool on);
    void settleLayers();

    loader::Streamer streamer_;
    loader::Viewport main_{streamer_}, minimap_{streamer_};
    Physics physics_;
    b2Body& character_;
    std::vector<bool> switches_; ///< By layer, as the streamer has them.
    /// By name or path. Each overrules those before it, and the triggers overrule all.
    std::vector<std::pair<std::string, bool>> chosen_;
    Triggers triggers_;
};

} // namespace cellbake::play
