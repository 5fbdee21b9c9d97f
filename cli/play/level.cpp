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
    for (const LayerEntry& layer : world().map().layout().layers)
        switches_.push_back(layer.startsOn.value_or(true));
}

Level::Level(loader::BakedMap map, const Level& earlier) : Level(std::move(map), earlier.position()) {
    chosen_ = earlier.chosen_;
    triggers_ = earlier.triggers_;
    streamer_.restoreChanges(earlier.streamer_.saveChanges());
    settleLayers();
}

void Level::stream(const Box& view, loader::Wait wait) {
    const Box area = view.grown(surroundings);
    physics_.apply(wait == loader::Wait::yes ? streamer_.load(area) : streamer_.update(area));
    obeyZones();
}

loader::DrawList Level::draw(Shot shot, const Box& view, double zoom, std::int64_t time, loader::Wait wait) {
    return (shot == Shot::main ? main_ : minimap_).draw(view, zoom, time, wait);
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
    setSwitches(name, on);
    std::erase_if(chosen_, [&](const auto& choice) { return choice.first == name; });
    chosen_.emplace_back(name, on);
    settleLayers();
}

void Level::obeyZones() {
    const LayerStates before = std::exchange(triggers_, triggersAt(world(), position())).layers;
    if (triggers_.layers != before)
        settleLayers();
}

bool Level::isWanted(int layer) const {
    const std::vector<LayerEntry>& layers = world().map().layout().layers;
    bool isChosen = layers[layer].startsOn.value_or(true), isHidden = false, isShown = false;
    for (const auto& [name, on] : chosen_)
        if (isLayerCalled(layers, layer, name))
            isChosen = on;
    for (const auto& [name, on] : triggers_.layers)
        if (isLayerCalled(layers, layer, name))
            (on ? isShown : isHidden) = true;
    return isShown || (isChosen && !isHidden);
}

void Level::setSwitches(const std::string& name, bool on) {
    physics_.apply(streamer_.switchLayer(name, on));
    for (int layer = 0; layer < std::ssize(switches_); ++layer)
        if (isLayerCalled(world().map().layout().layers, layer, name))
            switches_[layer] = on;
}

void Level::settleLayers() {
    const std::vector<LayerEntry>& layers = world().map().layout().layers;
    // A path also names the layers whose paths end with it, so the longer ones come last.
    std::multimap<std::size_t, int> byLength;
    for (int layer = 0; layer < std::ssize(layers); ++layer)
        if (layers[layer].startsOn)
            byLength.emplace(pathOfLayer(layers, layer).size(), layer);
    for (const auto& [length, layer] : byLength)
        if (const bool on = isWanted(layer); on != switches_[layer])
            setSwitches(pathOfLayer(layers, layer), on);
}

} // namespace cellbake::play
