#include "game.hpp"

namespace cellbake::play {

Game::Game(Path folder, Vec2 start)
    : folder_(std::move(folder)), stamp_(stampOnDisk()),
      level_(std::make_unique<Level>(loader::BakedMap(folder_), start)) {}

Game::Stamp Game::stampOnDisk() const {
    const Path manifest = folder_ / manifestName;
    std::error_code ignored;
    return {std::filesystem::last_write_time(manifest, ignored),
            std::filesystem::file_size(manifest, ignored)};
}

void Game::stream(const Box& view, Loading loading) {
    try {
        level_->stream(view, loading);
    } catch (const Error&) {
        if (stampOnDisk() == stamp_)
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
    const Stamp stamp = stampOnDisk();
    if (stamp == stamp_ && !missesCells_ && obstacle_.empty())
        return false;
    try {
        auto level = std::make_unique<Level>(loader::BakedMap(folder_), position());
        level->stream(view, Loading::wait);
        level_ = std::move(level);
    } catch (const Error& error) {
        obstacle_ = error.what();
        return false;
    }
    stamp_ = stamp;
    obstacle_.clear();
    missesCells_ = false;
    return true;
}

} // namespace cellbake::play
