#include "level.hpp"

namespace cellbake::play {
namespace {

/// In px: more than the character can touch in one step. It is streamed however small the view and the cells.
constexpr double surroundings = 16;

} // namespace

Level::Level(loader::BakedMap map, Vec2 start)
    : streamer_(std::move(map)), physics_(start), character_(physics_.addBall(start, characterRadius)) {}

void Level::stream(const Box& view, Loading loading) {
    const Box area = view.grown(surroundings);
    physics_.apply(loading == Loading::wait ? streamer_.load(area) : streamer_.update(area));
}

void Level::step(Vec2 velocity) {
    const Vec2 at = position();
    if (!streamer_.hasObjectsUnder(Box{at, at}.grown(surroundings)))
        return;
    physics_.follow(at);
    character_.SetLinearVelocity(toMetres(velocity));
    physics_.step();
}

} // namespace cellbake::play
