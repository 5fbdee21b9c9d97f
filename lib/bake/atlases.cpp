#include "bake/atlases.hpp"

#include "core/limits.hpp"
#include "image/png_writer.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

/// Frames along each side of a full page.
Size pageCapacity(Size frame, int bleed) {
    return {limits::atlasSide / (frame.width + 2 * bleed), limits::atlasSide / (frame.height + 2 * bleed)};
}

std::set<std::uint32_t> picturesOf(const Look& look) {
    std::set<std::uint32_t> pictures;
    for (const LookFrame& frame : look.frames)
        pictures.insert(frame.picture);
    return pictures;
}

void splitToFit(std::vector<LookPart>& parts, const LookPart& part, std::size_t frames, int bleed) {
    const Rect& area = part.area;
    if (pageCapacity(area.size(), bleed).area() >= frames) {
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
    if (pageCapacity(part.area.size(), scene.options.bleed).area() >= look.frames.size())
        return {part};
    std::vector<LookPart> parts;
    splitToFit(parts, part, picturesOf(look).size(), scene.options.bleed);
    return parts;
}

Atlases::Atlases(const Scene& scene, const std::set<LookPart>& parts, FileKind kind, Hash seed) {
    const Art& art = scene.art;
    // Neighbours on a sheet stay neighbours here, since they share their colours.
    const auto order = [&](const LookPart& part) {
        const Look& look = art.looks[part.look];
        return std::tie(look.order, look.fingerprint, part.area);
    };
    std::map<Size, std::vector<LookPart>> bySize;
    for (const LookPart& part : parts)
        bySize[part.area.size()].push_back(part);
    for (auto& [size, group] : bySize) {
        std::sort(group.begin(), group.end(),
                  [&](const LookPart& a, const LookPart& b) { return order(a) < order(b); });
        pack(scene, group, kind);
    }
    for (AtlasPage& page : pages) {
        Hasher hasher;
        hasher.add(seed, page.columns);
        for (const AtlasPage::Source& source : page.frames)
            hasher.add(art.pictures[source.picture].fingerprint, source.area);
        page.fingerprint = hasher.value();
    }
}

void Atlases::pack(const Scene& scene, const std::vector<LookPart>& parts, FileKind kind) {
    const Size size = parts.front().area.size(), capacity = pageCapacity(size, scene.options.bleed);
    auto next = parts.begin();
    for (int number = 0; next != parts.end(); ++number) {
        AtlasPage page{atlasName(kind, size, number), size, 1, {}, 0};
        std::map<std::pair<std::uint32_t, Rect>, int> slots;
        const auto first = next;
        for (; next != parts.end(); ++next) {
            const Look& look = scene.art.looks[next->look];
            if (page.frames.size() + picturesOf(look).size() > capacity.area())
                break;
            for (const LookFrame& frame : look.frames)
                if (slots.try_emplace({frame.picture, next->area}, int(page.frames.size())).second)
                    page.frames.push_back({next->look, frame.picture, next->area});
        }
        const int count = int(page.frames.size());
        page.columns = std::clamp(int(std::ceil(std::sqrt(count))),
                                  (count + capacity.height - 1) / capacity.height, capacity.width);
        for (auto part = first; part != next; ++part) {
            const Look& look = scene.art.looks[part->look];
            Animation animation{scene.options.srcPrefix + page.name, size, look.loops, {}, {}};
            for (const LookFrame& frame : look.frames) {
                const int slot = slots.at({frame.picture, part->area});
                animation.frames.push_back({frame.milliseconds, slot % page.columns, slot / page.columns});
            }
            animations_.emplace(*part, std::move(animation));
        }
        pages.push_back(std::move(page));
    }
}

std::string AtlasPage::encode(const Stamps& stamps, const BakeOptions& options) const {
    const Size slot = Rect::at({}, frame).grown(options.bleed).size();
    const int count = int(frames.size());
    Image image({columns * slot.width, (count + columns - 1) / columns * slot.height}, transparent);
    for (int i = 0; i < count; ++i) {
        const Image pixels = stamps[frames[i].picture].copy(frames[i].area.grown(options.bleed));
        for (int y = 0; y < slot.height; ++y)
            std::copy_n(pixels.row(y), slot.width,
                        image.row(i / columns * slot.height + y) + i % columns * slot.width);
    }
    return encodePng(image, options.compression);
}

} // namespace cellbake
