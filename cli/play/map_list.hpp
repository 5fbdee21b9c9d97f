// The maps of a batch, as a list to choose from.
#pragma once

#include "core/paths.hpp"
#include "screen.hpp"

#include <vector>

namespace cellbake::play {

class MapList {
public:
    /// There must be at least one. The first is marked.
    explicit MapList(std::vector<Path> maps) : maps_(std::move(maps)) {}

    bool offersChoice() const { return maps_.size() > 1; }
    const Path& marked() const { return maps_[std::size_t(marked_)]; }
    /// After the last map comes the first.
    void moveMark(int rows);
    void noteMarkedIsInPlay() { inPlay_ = marked_; }
    void markMapInPlay() { marked_ = inPlay_; }

    /// Covers the whole window. A long list scrolls with the mark.
    void draw(Screen& screen) const;

private:
    std::vector<Path> maps_;
    int marked_ = 0, inPlay_ = 0;
};

} // namespace cellbake::play
