#include "level.hpp"

#include "walk.hpp"

#include <utility>

namespace cellbake::play {
namespace {

/// In px: more than the character can touch in one step. It is streamed however small the view and the cells.
constexpr double surroundings = 16;

} // namespace

Level::Level(loader::BakedMap map, Vec2 start)
    : streamer_(std::move(map)), physics_(start), character_(physics_.addBall(start, characterRadius)) {
    for (const std::string& name : separateLayerNames(world().map().layout()))
        starts_[name] = world().isLayerOn(name);
}

Level::Level(loader::BakedMap map, const Level& earlier) : Level(std::move(map), earlier.position()) {
    chosen_ = earlier.chosen_;
    triggers_ = earlier.triggers_;
    streamer_.restoreChanges(earlier.streamer_.saveChanges());
    settleLayers();
}

void Level::stream(const Box& view, Loading loading) {
    const Box area = view.grown(surroundings);
    physics_.apply(loading == Loading::wait ? streamer_.load(area) : streamer_.update(area));
    obeyZones();
}

loader::DrawList Level::draw(Shot shot, const Box& view, double zoom, std::int64_t time, Loading loading) {
    return (shot == Shot::main ? main_ : minimap_)
        .draw(view, zoom, time, loading == Loading::wait ? loader::Wait::yes : loader::Wait::no);
}

void Level::step(Vec2 velocity) {
    const Vec2 at = position();
    if (!streamer_.hasObjectsUnder(Box{at, at}.grown(surroundings)))
        return;
    physics_.follow(at);
    const double asked = length(velocity);
    const double factor = asked > 0 ? std::min(triggers_.speed, std::max(1.0, runningSpeed / asked)) : 1;
    character_.SetLinearVelocity(toMetres(velocity * factor));
    physics_.step();
    obeyZones();
}

void Level::switchLayer(const std::string& name, bool on) {
    physics_.apply(streamer_.switchLayer(name, on));
    chosen_[name] = on;
    settleLayers();
}

void Level::obeyZones() {
    const LayerStates before = std::exchange(triggers_, triggersAt(world(), position())).layers;
    if (triggers_.layers != before)
        settleLayers();
}

void Level::settleLayers() {
    for (const auto& [name, startsOn] : starts_) {
        const bool on = triggers_.layers.contains(name) ? triggers_.layers.at(name)
                        : chosen_.contains(name)        ? chosen_.at(name)
                                                        : startsOn;
        if (on != world().isLayerOn(name))
            physics_.apply(streamer_.switchLayer(name, on));
    }
}

} // namespace cellbake::play
