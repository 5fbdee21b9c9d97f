#include "loader/viewport.hpp"

#include "loader/patch.hpp"
#include "loader/pixel_at.hpp"

#include <chrono>
#include <utility>

namespace cellbake::loader {
namespace {

constexpr std::chrono::milliseconds spareTime{2};
/// In reduced pixels. A view that is larger still, whatever its scale says, is reduced further.
constexpr double widestView = 8192;

} // namespace

class Viewport::Patches {
public:
    explicit Patches(const World& world)
        : world_(world), sheets_(world.map().layout()), painter_(world, sheets_) {
        const std::vector<LayerEntry>& layers = world.map().layout().layers;
        for (int layer = 0; layer < std::ssize(layers); ++layer)
            if (layers[layer].startsOn)
                switches_.emplace_back(layer, world.isOn(layer));
    }

    DrawList draw(const Box& view, int reduction, Wait wait) {
        markChanges();
        const std::vector<PatchKey> shown = keysUnder(view, 0, reduction);
        for (const PatchKey key : shown)
            for (Patch& patch = patchAt(key); wait == Wait::yes ? !patch.isDone() : !patch.isWhole();)
                patch.paintStep(painter_);

        // What panning and zooming out will need comes after what is in view.
        std::vector<PatchKey> wanted = shown;
        const Vec2 size = view.size();
        std::ranges::copy(keysUnder(view, PatchKey::side / 2.0 * reduction, reduction),
                          std::back_inserter(wanted));
        if (reduction < PatchKey::mostReduction)
            std::ranges::copy(keysUnder(view, std::max(size.x, size.y) / 2, reduction * 2),
                              std::back_inserter(wanted));
        if (wait == Wait::no)
            paintInSpareTime(wanted);
        std::ranges::sort(wanted);
        std::erase_if(patches_,
                      [&](const auto& entry) { return !std::ranges::binary_search(wanted, entry.first); });
        return listOf(shown, view, reduction);
    }

private:
    Patch& patchAt(PatchKey key) {
        const auto found = patches_.find(key);
        return (found != patches_.end() ? found : patches_.emplace(key, Patch(key, patches_)).first)->second;
    }

    std::vector<PatchKey> keysUnder(const Box& view, double margin, int reduction) const {
        const Grid grid{{PatchKey::side * reduction, PatchKey::side * reduction}};
        std::vector<PatchKey> keys;
        for (int band = 0; band < std::ssize(sheets_.bands()); ++band) {
            const Vec2 shift = parallaxShift(sheets_.bands()[band], view.centre());
            const auto [min, max] = Box{view.min - shift, view.max - shift}.grown(margin);
            CellRange{grid.cellAt(pixelAt(min)), grid.cellAt(pixelAt(max))}.forEach([&](Cell cell) {
                keys.push_back({band, reduction, cell});
            });
        }
        return keys;
    }

    void markChanges() {
        for (auto& [layer, isOn] : switches_)
            if (const bool wasOn = std::exchange(isOn, world_.isOn(layer)); wasOn != isOn)
                for (auto& [key, patch] : patches_)
                    patch.markSwitched(layer);
        for (const auto& [plane, area] : painter_.takeChanged())
            for (auto& [key, patch] : patches_)
                if (plane != objectPlane && key.band == sheets_.ofPlane(plane).sheet.band)
                    patch.markStale(area);
    }

    void paintInSpareTime(std::span<const PatchKey> keys) {
        const auto end = std::chrono::steady_clock::now() + spareTime;
        const auto hasTime = [&] { return std::chrono::steady_clock::now() < end; };
        for (const PatchKey key : keys)
            if (const auto found = patches_.find(key); found == patches_.end() || !found->second.isDone()) {
                if (!hasTime())
                    return;
                for (Patch& patch = patchAt(key); !patch.isDone() && hasTime();)
                    patch.paintStep(painter_);
            }
    }

    DrawList listOf(std::span<const PatchKey> keys, const Box& view, int reduction) const {
        std::multimap<Sheet, Quad> quads;
        for (const PatchKey key : keys) {
            const Vec2 shift = parallaxShift(sheets_.bands()[key.band], view.centre());
            for (const auto& [sheet, picture] : patches_.at(key).pictures()) {
                const Rect pixels =
                    picture.filled.moved(key.pixels().corner() - Point{Patch::rim, Patch::rim});
                const Box place = Box::of(enlargedRect(pixels, reduction));
                if (view.touches({place.min + shift, place.max + shift}))
                    quads.emplace(sheet, Quad{picture.image, picture.filled, place.min + shift, sheet.blend,
                                              0, sheet.fade});
            }
        }
        DrawList list;
        list.reduction = reduction;
        for (const auto& [sheet, quad] : quads)
            (sheet.high ? list.high : list.down).push_back(quad);
        return list;
    }

    const World& world_;
    Sheets sheets_;
    AreaPainter painter_;
    std::map<PatchKey, Patch> patches_;
    std::vector<std::pair<int, bool>> switches_; ///< The separate layers, and whether they were on.
};

int reductionFor(double scale) {
    int reduction = scale < 0.5 ? 2 : 1;
    while (reduction > 1 && reduction < PatchKey::mostReduction &&
           scale * reduction < 1 / std::numbers::sqrt2)
        reduction *= 2;
    return reduction;
}

Viewport::Viewport(const Streamer& streamer) : streamer_(streamer) {}
Viewport::Viewport(Viewport&&) noexcept = default;
Viewport::~Viewport() = default;

DrawList Viewport::draw(const Box& view, double scale, std::int64_t time, Wait wait) {
    const int reduction =
        std::max(reductionFor(scale), reductionFor(widestView / std::max(view.size().x, view.size().y)));
    if (view.empty() || (reduction == 1 && streamer_.hasAllAwake(view))) {
        patches_.reset();
        return view.empty() ? DrawList() : drawList(streamer_.world(), view, time);
    }
    if (!patches_)
        patches_ = std::make_unique<Patches>(streamer_.world());
    return patches_->draw(view, std::max(reduction, 2), wait);
}

} // namespace cellbake::loader
