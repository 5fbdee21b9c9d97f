#include "level.hpp"

namespace cellbake::play {

Level::Level(loader::BakedMap map, Vec2 start)
    : streamer_(std::move(map)), physics_(start), character_(physics_.addBall(start, characterRadius)) {}

void Level::stream(const Box& view, Loading loading) {
    physics_.apply(loading == Loading::wait ? streamer_.load(view) : streamer_.update(view));
}

void Level::step(Vec2 velocity) {
    const Vec2 at = position();
    const double reach = characterRadius + length(velocity) / stepsPerSecond;
    if (!streamer_.hasObjectsUnder(Box{at, at}.grown(reach)))
        return;
    physics_.follow(at);
    character_.SetLinearVelocity(toMetres(velocity));
    physics_.step();
}

} // namespace cellbake::play
