#include "render/render.hpp"

#include "core/limits.hpp"
#include "loader/live_cells.hpp"
#include "render/paint.hpp"
#include "render/resampler.hpp"

namespace cellbake {
namespace {

using namespace loader;

/// What one cell of the picture grid shows.
struct Patch {
    std::vector<CellKey> cells;
    std::vector<EntityPtr> sprites;
    std::vector<LoadedTile> tiles;
};

/// Images without pixels, each with the cell whose picture it stands for. A cell may have thousands of
/// planes, so each picture is read only as it is painted.
using StandIns = std::map<ImagePtr, CellKey>;

class Renderer {
public:
    Renderer(const BakedMap& map, const RenderRequest& request, Workers& workers)
        : map_(map), onDamage_(request.skipDamaged ? OnDamage::takeAsEmpty : OnDamage::fail),
          reader_(map_, onDamage_), workers_(workers), time_(request.time),
          rect_(request.rect.value_or(map_.layout().bounds)), grid_{map_.layout().cell}, backdrop_(map_),
          live_(map_), liveCells_(map_, live_, onDamage_), resampler_(rect_, request.scale) {
        Changes unused;
        for (const std::string& name : request.layersOn)
            backdrop_.switchLayer(name, true, unused);
        for (const std::string& name : request.layersOff)
            backdrop_.switchLayer(name, false, unused);
    }

    Image render() {
        findPlaneCells();
        findSprites();
        if (!backdrop_.cells().empty())
            coverWithBackdrop();
        const std::vector<std::pair<Cell, Patch>> patches(patches_.begin(), patches_.end());
        workers_.forEach(patches.size(), [&](std::size_t i) { draw(patches[i].first, patches[i].second); });
        return resampler_.finish();
    }

private:
    std::vector<CellKey> filledCells(int plane) {
        const Box area = Box::of(rect_);
        const CellRange range = map_.cellsUnder(plane, {area.min, area.max - Vec2{1, 1}});
        if (plane == objectPlane || !map_.layout().planes[plane].isLive)
            return map_.filledCells(plane, range);
        const std::set<CellKey> keys = fromLiveCells([&] { return liveCells_.filledCells(plane, range); });
        return {keys.begin(), keys.end()};
    }

    /// A damaged file throws once, and then counts as empty.
    template <class Ask>
    std::invoke_result_t<Ask> fromLiveCells(Ask ask) {
        const std::lock_guard lock(liveMutex_);
        while (true)
            try {
                return ask();
            } catch (const Error&) {
                if (onDamage_ == OnDamage::fail)
                    throw;
            }
    }

    void findPlaneCells() {
        Changes unused;
        for (int plane = 0; plane < map_.planeCount(); ++plane)
            for (const CellKey key : filledCells(plane)) {
                if (!backdrop_.isOn(map_.layout().planes[plane].switchIndex))
                    break;
                if (map_.layout().planes[plane].repeating)
                    backdrop_.add(reader_.read(key), unused);
                else
                    patches_[key.cell].cells.push_back(key);
            }
    }

    /// Object cells are read once, beforehand, since one may lie under many patches.
    void findSprites() {
        const std::vector<CellKey> keys = filledCells(objectPlane);
        std::mutex mutex;
        std::set<int> placed;
        workers_.forEach(keys.size(), [&](std::size_t i) {
            const CellPtr cell = reader_.read(keys[i]);
            const std::lock_guard lock(mutex);
            placeSprites(*cell, placed);
        });
    }

    void placeSprites(const LoadedCell& cell, std::set<int>& placed) {
        if (!backdrop_.isOn(cell.key.switchIndex))
            return;
        for (const EntityPtr& entity : cell.entities)
            if (entity->sprite && placed.insert(entity->id).second)
                forEachPatchUnder(entity->spriteParts,
                                  [&](Patch& patch) { patch.sprites.push_back(entity); });
        for (const LoadedTile& tile : cell.tiles)
            forEachPatchUnder(tile.spriteParts, [&](Patch& patch) { patch.tiles.push_back(tile); });
        for (const CellPtr& layer : cell.separateLayers)
            placeSprites(*layer, placed);
    }

    template <class Visit>
    void forEachPatchUnder(const std::vector<LoadedAnimation>& parts, Visit visit) {
        for (const Animation& part : parts)
            for (const Point place : part.places)
                if (const Rect shown = Rect::at(place, part.size).clipped(rect_); !shown.empty())
                    grid_.cellsUnder(shown).forEach([&](Cell cell) { visit(patches_[cell]); });
    }

    /// Draws the repeating images where no cell is. If the area is vast, each pixel of the result takes one
    /// sample of them in place of an average.
    void coverWithBackdrop() {
        const CellRange all = grid_.cellsUnder(rect_);
        if (all.count() <= limits::cells && rect_.size().area() <= std::size_t(limits::imagePixels))
            return all.forEach([&](Cell cell) { patches_.try_emplace(cell); });
        workers_.forEach(resampler_.size().height, [&](std::size_t y) {
            resampler_.sampleRow(int(y), [&](Point at) {
                return imageOf(backdrop_, Rect::at(at, {1, 1}), {}).at(0, 0);
            });
        });
    }

    CellPtr withStandIn(CellKey key, StandIns& standIns) {
        const auto standIn = std::make_shared<Image>();
        standIn->size = grid_.rectOf(key.cell).grown(map_.layout().bleed).size();
        standIns.emplace(standIn, key);
        const auto cell = std::make_shared<LoadedCell>(*reader_.read(key, Pictures::none));
        cell->picture = standIn;
        return cell;
    }

    Image imageOf(const World& world, const Rect& area, const StandIns& standIns) const {
        const DrawList list = drawList(world, Box::of(area), time_, Parallax::ignore);
        Image image(area.size(), transparent);
        for (const auto* quads : {&list.down, &list.sprites, &list.high})
            for (Quad quad : *quads) {
                if (const auto standIn = standIns.find(quad.image); standIn != standIns.end())
                    quad.image = reader_.readPicture(standIn->second);
                if (quad.image)
                    paint(image, area.corner(), {&quad, 1});
            }
        return image;
    }

    void draw(Cell cell, const Patch& patch) {
        World world = backdrop_;
        Changes unused;
        StandIns standIns;
        for (const CellKey key : patch.cells)
            if (const CellPtr read = key.source == CellSource::live
                                         ? fromLiveCells([&] { return liveCells_.make(key); })
                                         : withStandIn(key, standIns))
                world.add(read, unused);
        world.add(std::make_shared<LoadedCell>(LoadedCell{
                      .key = {objectPlane, cell}, .entities = patch.sprites, .tiles = patch.tiles}),
                  unused);
        const Rect area = grid_.rectOf(cell).clipped(rect_);
        resampler_.add(imageOf(world, area, standIns), area.corner());
    }

    const BakedMap& map_;
    OnDamage onDamage_;
    CellReader reader_;
    Workers& workers_;
    std::int64_t time_;
    Rect rect_;
    Grid grid_;
    World backdrop_; ///< The repeating images, and the state of the separate layers.
    LiveLayers live_;
    LiveCells liveCells_;
    std::mutex liveMutex_;
    Resampler resampler_;
    std::map<Cell, Patch> patches_;
};

} // namespace

Image render(const BakedMap& map, const RenderRequest& request, Workers& workers) {
    const Rect allowed = Rect{}.grown(limits::coordinate);
    if (request.rect && (request.rect->empty() || !allowed.contains(*request.rect)))
        throw Error("--rect must have a width and a height, and lie within " +
                    std::to_string(limits::coordinate) + " px of the origin");
    return Renderer(map, request, workers).render();
}

} // namespace cellbake
