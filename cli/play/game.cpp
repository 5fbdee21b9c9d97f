#include "game.hpp"

#include "format/baked_outputs.hpp"

namespace cellbake::play {

Game::Game(Path folder, Vec2 start)
    : folder_(std::move(folder)), version_(versionOnDisk()),
      level_(std::make_unique<Level>(loader::BakedMap(folder_), start)) {}

os::FileVersion Game::versionOnDisk() const {
    return os::versionOf(lastFileOf(folder_));
}

void Game::stream(const Box& view, loader::Wait wait) {
    try {
        level_->stream(view, wait);
    } catch (const Error&) {
        if (versionOnDisk() == version_)
            throw;
        missesCells_ = true;
    }
}

loader::DrawList Game::draw(Shot shot, const Box& view, double zoom, std::int64_t time, loader::Wait wait) {
    // Each failure leaves one more cell out.
    while (true)
        try {
            return level_->draw(shot, view, zoom, time, wait);
        } catch (const Error&) {
            if (versionOnDisk() == version_)
                throw;
            missesCells_ = true;
        }
}

void Game::step(Vec2 velocity) {
    // A cell that could not be read has no walls, so the character waits for the new map.
    if (!missesCells_)
        level_->step(velocity);
}

bool Game::reloadIfRebuilt(const Box& view) {
    const os::FileVersion version = versionOnDisk();
    if (version == version_ && !missesCells_ && obstacle_.empty())
        return false;
    try {
        auto level = std::make_unique<Level>(loader::BakedMap(folder_), *level_);
        level->stream(view, loader::Wait::yes);
        level_ = std::move(level);
    } catch (const Error& error) {
        obstacle_ = error.what();
        return false;
    }
    version_ = version;
    obstacle_.clear();
    missesCells_ = false;
    return true;
}

} // namespace cellbake::play
