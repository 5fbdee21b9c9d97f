#include "bake/atlases.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace cellbake {
namespace {

/// Frames along each side of a full atlas.
Size atlasCapacity(Size frame, int bleed) {
    return {limits::atlasSide / (frame.width + 2 * bleed), limits::atlasSide / (frame.height + 2 * bleed)};
}

/// The look's cutouts, each once, in the order of the sheet. Animations that differ only in their first frame
/// then share an atlas.
std::vector<std::uint32_t> cutoutsOf(const Look& look, const Art& art) {
    std::vector<std::uint32_t> cutouts;
    std::set<std::uint32_t> known;
    for (const LookFrame& frame : look.frames)
        if (known.insert(frame.cutout).second)
            cutouts.push_back(frame.cutout);
    std::stable_sort(cutouts.begin(), cutouts.end(), [&](std::uint32_t a, std::uint32_t b) {
        return art.cutouts[a].source < art.cutouts[b].source;
    });
    return cutouts;
}

Animation animationIn(const Atlas& atlas, const Look& look, const std::string& srcPrefix) {
    std::unordered_map<std::uint32_t, int> slots;
    for (const LookFrame& frame : look.frames)
        slots.try_emplace(frame.cutout);
    for (int slot = 0; slot < std::ssize(atlas.cutouts); ++slot)
        if (const auto shown = slots.find(atlas.cutouts[slot]); shown != slots.end())
            shown->second = slot;
    Animation animation{srcPrefix + atlas.name, atlas.part.area.size(), look.loops, {}, {}};
    for (const LookFrame& frame : look.frames) {
        const int slot = slots.at(frame.cutout);
        animation.frames.push_back({frame.milliseconds, slot % atlas.columns, slot / atlas.columns});
    }
    return animation;
}

void splitToFit(std::vector<LookPart>& parts, const LookPart& part, std::size_t frames, int bleed) {
    const Rect& area = part.area;
    if (atlasCapacity(area.size(), bleed).area() >= frames) {
        parts.push_back(part);
        return;
    }
    if (area.size() == Size{1, 1})
        throw Error(
            fmt::format("an animation of {} frames does not fit in an atlas; use a smaller --bleed", frames));
    Rect first = area, second = area;
    if (area.width() >= area.height())
        first.right = second.left = area.left + area.width() / 2;
    else
        first.bottom = second.top = area.top + area.height() / 2;
    splitToFit(parts, {part.look, first}, frames, bleed);
    splitToFit(parts, {part.look, second}, frames, bleed);
}

} // namespace

std::vector<LookPart> partsThatFit(const Scene& scene, const LookPart& part) {
    const Look& look = scene.art.looks[part.look];
    if (atlasCapacity(part.area.size(), scene.options.bleed).area() >= look.frames.size())
        return {part};
    std::vector<LookPart> parts;
    splitToFit(parts, part, cutoutsOf(look, scene.art).size(), scene.options.bleed);
    return parts;
}

Atlases layOutAtlases(const Scene& scene, const std::set<LookPart>& parts, FileKind kind, Hash setup) {
    const Art& art = scene.art;
    // The number in an atlas's name does not depend on its pixels, so repainting a sheet changes no .anim
    // file.
    constexpr int numbers = 100'000'000;
    std::map<std::pair<int, Hash>, std::vector<LookPart>> alike;
    for (const LookPart& part : parts) {
        const Look& look = art.looks[part.look];
        Hasher place, content;
        for (const std::uint32_t cutout : cutoutsOf(look, art)) {
            place.add(art.cutouts[cutout].recipe);
            content.add(art.cutouts[cutout].fingerprint);
        }
        const Hash fileKey = std::get<0>(look.order);
        alike[{int(place.add(fileKey, part.area).value() % numbers), content.add(setup, part.area).value()}]
            .push_back(part);
    }

    Atlases atlases;
    int number = -1;
    for (const auto& [key, users] : alike) {
        number = std::max(key.first, number + 1);
        const Size size = users.front().area.size();
        Atlas atlas{atlasName(kind, size, number),
                    users.front(),
                    cutoutsOf(art.looks[users.front().look], art),
                    1,
                    key.second,
                    {users.front().look}};
        // One column where it fits: each frame then follows the last, which compresses best.
        const int rows = atlasCapacity(size, scene.options.bleed).height;
        atlas.columns = (int(atlas.cutouts.size()) + rows - 1) / rows;
        for (const LookPart& part : users)
            atlases.animations.emplace(part,
                                       animationIn(atlas, art.looks[part.look], scene.options.srcPrefix));
        atlases.all.push_back(std::move(atlas));
    }
    return atlases;
}

Atlases layOutStocks(const Scene& scene, Hash setup) {
    // A game decodes an atlas when it first shows one of its tiles, so they are kept small.
    constexpr int side = 512;
    const int bleed = scene.options.bleed;
    Atlases atlases;
    std::map<Rect, std::size_t> lastOfArea;
    std::vector<std::pair<LookPart, std::size_t>> users;
    std::set<std::uint32_t> known;
    for (const std::vector<SceneLiveTile>& stock : scene.stocks)
        for (const auto& [tile, look] : stock) {
            if (!look || !known.insert(*look).second)
                continue;
            const std::vector<std::uint32_t> cutouts = cutoutsOf(scene.art.looks[*look], scene.art);
            for (const LookPart& part :
                 partsThatFit(scene, {*look, Rect::at({}, scene.art.looks[*look].size)})) {
                const Size size = part.area.size();
                const std::size_t room = std::size_t(side) * side / part.area.grown(bleed).size().area();
                const auto [last, isFirst] = lastOfArea.try_emplace(part.area);
                if (isFirst || atlases.all[last->second].cutouts.size() + cutouts.size() >
                                   std::min(room, atlasCapacity(size, bleed).area())) {
                    last->second = atlases.all.size();
                    atlases.all.push_back(
                        {atlasName(FileKind::stockAtlas, size, int(last->second)), part, {}});
                }
                Atlas& atlas = atlases.all[last->second];
                std::ranges::copy(cutouts, std::back_inserter(atlas.cutouts));
                atlas.looks.push_back(*look);
                users.emplace_back(part, last->second);
            }
        }
    for (Atlas& atlas : atlases.all) {
        std::set<std::uint32_t> seen;
        std::erase_if(atlas.cutouts, [&](std::uint32_t cutout) { return !seen.insert(cutout).second; });
        const int rows = atlasCapacity(atlas.part.area.size(), bleed).height;
        atlas.columns = (int(atlas.cutouts.size()) + rows - 1) / rows;
        Hasher content;
        for (const std::uint32_t cutout : atlas.cutouts)
            content.add(scene.art.cutouts[cutout].fingerprint);
        atlas.fingerprint = content.add(setup, atlas.part.area).value();
    }
    for (const auto& [part, atlas] : users)
        atlases.animations.emplace(
            part, animationIn(atlases.all[atlas], scene.art.looks[part.look], scene.options.srcPrefix));
    return atlases;
}

Image paintAtlas(const Atlas& atlas, const Bitmaps& bitmaps, int bleed) {
    const Rect area = atlas.part.area.grown(bleed);
    const int count = int(atlas.cutouts.size()), columns = atlas.columns;
    Image image({columns * area.width(), (count + columns - 1) / columns * area.height()}, transparent);
    for (int i = 0; i < count; ++i) {
        const Image frame = bitmaps[atlas.cutouts[i]].copy(area);
        for (int y = 0; y < area.height(); ++y)
            std::copy_n(frame.row(y), area.width(),
                        image.row(i / columns * area.height() + y) + i % columns * area.width());
    }
    return image;
}

std::vector<Animation> CellAnimations::inAtlases(const Atlases& atlases) const {
    std::vector<Animation> animations;
    for (const Group& group : groups) {
        animations.emplace_back(atlases.animations.at(group.part)).places = group.places;
        animations.back().cover = group.cover;
    }
    return animations;
}

CellAnimations groupAnimations(const Slices& slices, const Slice& slice, const Lifter& lifter) {
    const Scene& scene = slices.scene;
    const Rect cell = slices.rectOf(slice);
    // Not sorted by the look's number, since that changes with edits elsewhere in the map.
    std::map<std::tuple<std::uint32_t, decltype(Look::order), Hash, Rect, std::optional<DrawKey>>,
             CellAnimations::Group>
        byLevel;
    for (const auto [position, level] : lifter.lift(slice)) {
        const Sprite& sprite = slices.spriteAt(slice, position);
        if (!lifter.showsIn(sprite, cell))
            continue;
        const Look& look = scene.art.looks[sprite.look];
        const DrawKey* key = slices.coverKeyAt(slice, position);
        const std::optional<DrawKey> cover = key ? std::optional(*key) : std::nullopt;
        for (const LookPart& part :
             partsThatFit(scene, {sprite.look, scene.art.rectOf(sprite).clipped(cell).moved(-sprite.at)})) {
            CellAnimations::Group& group = byLevel[{level, look.order, look.fingerprint, part.area, cover}];
            group.cover = cover;
            group.part = part;
            group.places.push_back(sprite.at + part.area.corner());
        }
    }
    CellAnimations animations{animationsName(slice.cell, scene.layout.planes[slice.plane].name), {}};
    for (auto& [key, group] : byLevel)
        animations.groups.push_back(std::move(group));
    return animations;
}

} // namespace cellbake
