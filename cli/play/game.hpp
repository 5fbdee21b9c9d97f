// A level that follows its folder: when that is rebuilt, the character goes on in the new map.
#pragma once

#include "core/os.hpp"
#include "level.hpp"

namespace cellbake::play {

class Game {
public:
    Game(Path folder, Vec2 start);

    const loader::World& world() const { return level_->world(); }
    Vec2 position() const { return level_->position(); }

    /// Why the newest build cannot be played yet. Empty when it is the one in play.
    const std::string& obstacle() const { return obstacle_; }

    // Both throw an Error for a damaged file, unless a rebuild explains it.
    void stream(const Box& view, loader::Wait wait);
    loader::DrawList draw(Shot shot, const Box& view, double zoom, std::int64_t time, loader::Wait wait);

    void step(Vec2 velocity);
    void switchLayer(const std::string& name, bool on) { level_->switchLayer(name, on); }

    /// Says whether it did. A folder that is unfinished or damaged leaves the old map in play.
    bool reloadIfRebuilt(const Box& view);

private:
    /// Tells one build's manifest from the next.
    os::FileVersion versionOnDisk() const;

    Path folder_;
    os::FileVersion version_;
    std::unique_ptr<Level> level_;
    std::string obstacle_;
    bool missesCells_ = false;
};

} // namespace cellbake::play
