#include "loader/draw_list.hpp"

#include <tuple>

namespace cellbake::loader {
namespace {

/// Where the copies of an image that show in [min, max) start, along one axis.
std::vector<double> copiesAlong(double offset, int size, bool repeats, double min, double max) {
    if (!repeats)
        return {offset};
    const double first = offset + std::floor((min - offset) / size) * size;
    std::vector<double> starts(std::size_t(std::max(0.0, std::ceil((max - first) / size))));
    for (std::size_t copy = 0; copy < starts.size(); ++copy)
        starts[copy] = first + double(copy) * size;
    return starts;
}

/// Adds the quads of one cell or sprite to a list.
struct Lister {
    std::vector<Quad>& quads;
    Box view;
    std::int64_t time = 0;
    int bleed = 0;
    Vec2 shift{};
    BlendMode blend = BlendMode::normal;
    double fade = 1, sortY = 0;

    void add(const ImagePtr& image, const Rect& from, Vec2 place) const {
        const Vec2 to = place + shift, end = to + from.size().vec();
        if (to.x < view.max.x && to.y < view.max.y && end.x > view.min.x && end.y > view.min.y)
            quads.push_back({image, from, to, blend, sortY, fade});
    }

    void addPicture(const ImagePtr& picture, Vec2 place) const {
        add(picture, picture->rect().grown(-bleed), place);
    }

    void addRepeating(const ImagePtr& picture, const RepeatingImage& repeat) const {
        const Vec2 min = view.min - shift, max = view.max - shift;
        const auto lefts = copiesAlong(repeat.offset.x, repeat.size.width, repeat.alongX, min.x, max.x);
        for (const double top : copiesAlong(repeat.offset.y, repeat.size.height, repeat.alongY, min.y, max.y))
            for (const double left : lefts)
                addPicture(picture, {left, top});
    }

    void addAnimations(const std::vector<LoadedAnimation>& animations) const {
        for (const LoadedAnimation& animation : animations) {
            const Rect frame = animation.atlasRect(animation.frameAt(time), bleed);
            for (const Point place : animation.places)
                add(animation.atlas, frame, place.vec());
        }
    }
};

struct ShownSprite {
    const EntitySprite* sprite;
    const std::vector<LoadedAnimation>* parts;
    int id; ///< 0 for a tile.

    auto key() const { return std::tie(sprite->sortY, sprite->order, id); }
};

bool shows(const std::vector<LoadedAnimation>& parts, const Box& view) {
    for (const LoadedAnimation& part : parts)
        for (const Point place : part.places)
            if (Box::of(Rect::at(place, part.size)).touches(view))
                return true;
    return false;
}

std::vector<ShownSprite> spritesInOrder(const World& world, const Box& view) {
    std::vector<ShownSprite> sprites;
    for (const auto& [id, awake] : world.entities())
        if (const LoadedEntity& entity = *awake.entity; !entity.hidden && shows(entity.spriteParts, view))
            sprites.push_back({&*entity.sprite, &entity.spriteParts, id});
    for (const auto& [key, cell] : world.cells())
        for (const LoadedTile& tile : cell->tiles)
            if (shows(tile.spriteParts, view))
                sprites.push_back({&tile.sprite, &tile.spriteParts, 0});
    std::sort(sprites.begin(), sprites.end(),
              [](const ShownSprite& a, const ShownSprite& b) { return a.key() < b.key(); });
    // A tile is listed in each cell that it overlaps.
    const auto isSame = [](const ShownSprite& a, const ShownSprite& b) { return a.key() == b.key(); };
    sprites.erase(std::unique(sprites.begin(), sprites.end(), isSame), sprites.end());
    return sprites;
}

} // namespace

DrawList drawList(const World& world, const Box& view, std::int64_t time, Parallax parallax) {
    const BakedMap& map = world.map();
    const int bleed = map.layout().bleed;
    DrawList list;
    for (const auto& [key, cell] : world.cells()) {
        if (key.plane == objectPlane)
            continue;
        const Plane& plane = map.layout().planes[key.plane];
        const Vec2 shift = parallax == Parallax::apply ? parallaxShift(plane, view.centre()) : Vec2{};
        const Lister lister{
            plane.high ? list.high : list.down, view, time, bleed, shift, plane.blend, plane.fade};
        if (cell->picture && plane.repeating)
            lister.addRepeating(cell->picture, *plane.repeating);
        else if (cell->picture)
            lister.addPicture(cell->picture, map.gridOf(key.plane).rectOf(key.cell).corner().vec());
        lister.addAnimations(cell->animations);
    }
    Lister lister{list.sprites, view, time, bleed};
    for (const ShownSprite& shown : spritesInOrder(world, view)) {
        lister.sortY = shown.sprite->sortY;
        lister.addAnimations(*shown.parts);
    }
    return list;
}

} // namespace cellbake::loader
