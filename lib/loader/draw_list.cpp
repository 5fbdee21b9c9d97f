#include "loader/draw_list.hpp"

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
    std::vector<Quad>* quads;
    Box view;
    std::int64_t time = 0;
    int bleed = 0;
    Vec2 shift{};
    BlendMode blend = BlendMode::normal;
    double fade = 1, sortY = 0;
    int entity = 0;
    std::optional<Rect> clip{};

    void add(const ImagePtr& image, const Rect& from, Vec2 place) const {
        const Vec2 to = place + shift, end = to + from.size().vec();
        if (to.x < view.max.x && to.y < view.max.y && end.x > view.min.x && end.y > view.min.y)
            quads->push_back({image, from, to, blend, sortY, fade, entity});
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

    void addAnimation(const LoadedAnimation& animation) const {
        const Rect frame = animation.atlasRect(animation.frameAt(time), bleed);
        for (const Point place : animation.places) {
            const Rect whole = Rect::at(place, animation.size), part = clip ? whole.clipped(*clip) : whole;
            if (!part.empty())
                add(animation.atlas, part.moved(frame.corner() - place), part.corner().vec());
        }
    }

    bool shows(const LoadedAnimation& animation) const {
        const Box shown{view.min - shift, view.max - shift};
        return std::ranges::any_of(animation.places, [&](Point place) {
            return Box::of(Rect::at(place, animation.size)).touches(shown);
        });
    }
};

/// A tile object, a sorted tile or a cover.
struct ShownSprite {
    DrawKey key; ///< All sprites among the actors have `noTier` here, so that they are sorted together.
    std::span<const LoadedAnimation> parts;
    Lister lister;
};

class ListMaker {
public:
    ListMaker(const World& world, const Box& view, std::int64_t time, Parallax parallax)
        : world_(world), layout_(world.map().layout()), plain_{&list_.sprites, view, time, layout_.bleed},
          parallax_(parallax) {}

    DrawList make() {
        findSprites();
        std::ranges::stable_sort(sprites_, {}, &ShownSprite::key);
        auto next = sprites_.begin();
        const auto addSpritesUnder = [&](int plane) {
            for (; next != sprites_.end() &&
                   (next->key.tier == noTier || layout_.tiers[next->key.tier].planesUnder <= plane);
                 ++next)
                for (const LoadedAnimation& part : next->parts)
                    next->lister.addAnimation(part);
        };
        for (const auto& [key, cell] : world_.cells())
            if (key.plane != objectPlane) {
                addSpritesUnder(key.plane);
                addPlaneCell(*cell);
            }
        addSpritesUnder(int(layout_.planes.size()));
        return std::move(list_);
    }

private:
    /// For a plane or a tier.
    template <class Drawn>
    Lister listerOf(const Drawn& drawn) const {
        Lister lister = plain_;
        lister.shift = parallax_ == Parallax::apply ? parallaxShift(drawn, plain_.view.centre()) : Vec2{};
        lister.blend = drawn.blend;
        lister.fade = drawn.fade;
        return lister;
    }

    Lister listerOfCell(CellKey key) const {
        Lister lister = listerOf(layout_.planes[key.plane]);
        if (key.source == CellSource::live)
            lister.clip = Grid{layout_.cell}.rectOf(key.cell);
        return lister;
    }

    void addPlaneCell(const LoadedCell& cell) {
        const Plane& plane = layout_.planes[cell.key.plane];
        Lister lister = listerOfCell(cell.key);
        lister.quads = plane.high ? &list_.high : &list_.down;
        if (cell.picture && plane.repeating)
            lister.addRepeating(cell.picture, *plane.repeating);
        else if (cell.picture)
            lister.addPicture(cell.picture, Grid{layout_.cell}.rectOf(cell.key.cell).corner().vec());
        for (const LoadedAnimation& animation : cell.animations)
            if (!animation.cover)
                lister.addAnimation(animation);
    }

    void findSprites() {
        for (const auto& [id, awake] : world_.entities())
            if (const LoadedEntity& entity = *awake.entity; entity.sprite && !entity.hidden)
                addSprite(entity.sprite->key(), entity.spriteParts, id);
        for (const auto& [key, cell] : world_.cells())
            for (const LoadedTile& tile : cell->tiles)
                addSprite(tile.sprite.key(), tile.spriteParts, 0);
        // A tile is listed in each cell that it overlaps.
        const auto identity = [](const ShownSprite& sprite) {
            return std::pair(sprite.key, sprite.lister.entity);
        };
        std::ranges::sort(sprites_, {}, identity);
        sprites_.erase(std::unique(sprites_.begin(), sprites_.end(),
                                   [&](const ShownSprite& a, const ShownSprite& b) {
                                       return identity(a) == identity(b);
                                   }),
                       sprites_.end());
        for (const auto& [key, cell] : world_.cells())
            for (const LoadedAnimation& animation : cell->animations)
                if (animation.cover)
                    addIfShown(*animation.cover, {&animation, 1}, listerOfCell(key));
    }

    void addSprite(const DrawKey& key, std::span<const LoadedAnimation> parts, int entity) {
        if (parts.empty())
            return;
        Lister lister = key.tier == noTier ? plain_ : listerOf(layout_.tiers[key.tier]);
        lister.entity = entity;
        addIfShown(key, parts, lister);
    }

    void addIfShown(DrawKey key, std::span<const LoadedAnimation> parts, Lister lister) {
        if (std::ranges::none_of(parts, [&](const LoadedAnimation& part) { return lister.shows(part); }))
            return;
        const TierSide side = key.tier == noTier ? TierSide::actors : layout_.tiers[key.tier].side;
        if (side == TierSide::actors) {
            key.tier = noTier;
            lister.sortY = key.sortY;
        } else {
            lister.quads = side == TierSide::high ? &list_.high : &list_.down;
        }
        sprites_.push_back({key, parts, lister});
    }

    const World& world_;
    const Layout& layout_;
    DrawList list_;
    Lister plain_; ///< For a sprite among the actors.
    Parallax parallax_;
    std::vector<ShownSprite> sprites_;
};

} // namespace

DrawList drawList(const World& world, const Box& view, std::int64_t time, Parallax parallax) {
    return ListMaker(world, view, time, parallax).make();
}

} // namespace cellbake::loader
