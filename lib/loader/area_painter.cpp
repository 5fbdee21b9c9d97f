#include "loader/area_painter.hpp"

#include "loader/block_reader.hpp"

#include <tuple>

namespace cellbake::loader {
namespace {

/// Past this many cells of the picture grid, it is quicker to read an object cell than to try them all.
constexpr std::int64_t mostTriedCells = 64;

CellKey takeLast(std::vector<CellKey>& keys) {
    const CellKey last = keys.back();
    keys.pop_back();
    return last;
}

/// As many as have about 8 MB of pixels, within reason.
std::size_t recentCellCount(Size cell) {
    return std::clamp<std::size_t>((std::size_t(2) << 20) / cell.area(), 4, 64);
}

CellRange cellsOwning(const BakedMap& map, int plane, const Rect& area) {
    return map.cellsUnder(plane, Box::of({area.left, area.top, area.right - 1, area.bottom - 1}));
}

/// Where the sprites of an object cell may lie. The outermost cells own all that is beyond them.
Rect reachOfObjects(const Layout& layout, Cell cell) {
    const Rect own = Grid{layout.objectCell}.rectOf(cell), all = own.united(layout.bounds);
    const auto [first, last] = layout.objectGrid;
    return {(cell.column == first.column ? all : own).left, (cell.row == first.row ? all : own).top,
            (cell.column == last.column ? all : own).right, (cell.row == last.row ? all : own).bottom};
}

} // namespace

AreaPainter::AreaPainter(const World& world, const Sheets& sheets)
    : world_(world), map_(world.map()), sheets_(sheets), reader_(map_), liveCells_(map_, world.liveLayers()),
      cells_(recentCellCount(map_.layout().cell)), reducer_(map_) {}

bool AreaPainter::isOn(int switchIndex, std::set<int>& switches) const {
    if (switchIndex != noSwitch)
        switches.insert(switchIndex);
    return world_.isOn(switchIndex);
}

Painting AreaPainter::begin(int band, int reduction, const Rect& pixels, std::set<int>& switches) {
    const Layout& layout = map_.layout();
    const Grid grid{layout.cell};
    const Rect area = enlargedRect(pixels, reduction);
    Painting painting{band, reduction, pixels};
    for (const int index : sheets_.bands()[band].planes) {
        const Plane& plane = layout.planes[index];
        const CellRange range = cellsOwning(map_, index, area);
        std::vector<CellKey> keys = map_.filledCells(index, range);
        if (plane.isLive)
            std::ranges::copy(liveCells_.filledCells(index, range), std::back_inserter(keys));
        if (keys.empty() || !isOn(plane.switchIndex, switches))
            continue;
        if (plane.repeating)
            painting.repeatingImages.push_back(keys.front());
        else
            for (const CellKey key : keys)
                painting.addCell(key.cell).push_back(key);
    }
    if (!sheets_.bands()[band].hasSprites)
        return painting;
    for (const CellKey key : map_.filledCells(objectPlane, cellsOwning(map_, objectPlane, area))) {
        const Rect part = reachOfObjects(layout, key.cell).clipped(area);
        if (part.empty())
            continue;
        if (const CellRange range = grid.cellsUnder(part); range.count() > mostTriedCells)
            painting.wideObjectCells.push_back(key);
        else
            range.forEach([&](Cell cell) { painting.addCell(cell); });
    }
    return painting;
}

CellPtr AreaPainter::cellAt(CellKey key) {
    if (key.source == CellSource::live)
        return liveCells_.make(key);
    return *cells_.get(key, [&] { return reader_.read(key, Pictures::unlessOfBlocks); });
}

void AreaPainter::listSprites(const LoadedCell& cell, std::vector<Item>& items,
                              std::set<int>& switches) const {
    const auto list = [&](const EntitySprite& sprite, int entity, std::span<const LoadedAnimation> parts) {
        if (!parts.empty() && isOn(cell.key.switchIndex, switches))
            items.push_back(
                {sheets_.ofSprite(sprite.tier), {noTier, sprite.sortY, sprite.order}, entity, parts});
    };
    for (const EntityPtr& entity : cell.entities)
        if (entity->sprite && !entity->hidden)
            list(*entity->sprite, entity->id, entity->spriteParts);
    for (const LoadedTile& tile : cell.tiles)
        list(tile.sprite, 0, tile.spriteParts);
    for (const CellPtr& layer : cell.separateLayers)
        listSprites(*layer, items, switches);
}

void AreaPainter::listPlane(const LoadedCell& cell, std::vector<Item>& items) const {
    const Sheets::Slot& slot = sheets_.ofPlane(cell.key.plane);
    items.push_back({.slot = slot, .pictureOf = &cell});
    for (const LoadedAnimation& animation : cell.animations)
        if (const std::optional<DrawKey>& cover = animation.cover)
            items.push_back({sheets_.ofCover(cell.key.plane, cover->tier),
                             {noTier, cover->sortY, cover->order},
                             0,
                             {&animation, 1}});
        else
            items.push_back({slot, {}, 0, {&animation, 1}});
}

void AreaPainter::addStrokes(const Item& item, const Rect& area) {
    const Layout& layout = map_.layout();
    for (const LoadedAnimation& part : item.parts) {
        const Point from = part.atlasRect(part.frameAt(0), layout.bleed).corner();
        for (const Point place : part.places)
            if (const Rect to = Rect::at(place, part.size); to.overlaps(area))
                strokes_.push_back({to, from, &part.atlas});
    }
    if (!item.pictureOf)
        return;
    const CellKey key = item.pictureOf->key;
    const Rect whole = Grid{layout.cell}.rectOf(key.cell).grown(layout.bleed);
    if (item.pictureOf->picture) {
        strokes_.push_back({whole, {}, &item.pictureOf->picture});
    } else if (const std::string name = blocksName(key.cell, layout.planes[key.plane].name);
               map_.blocks() && map_.lists(name)) {
        const BlockGrid& grid = map_.manifest().blocks->grid;
        const std::vector<std::uint64_t> numbers = map_.blocks()->readList(name, whole);
        for (auto number = numbers.begin(); number != numbers.end();)
            grid.blocksUnder(whole).forEach([&](Cell block) {
                if (const std::uint64_t next = *number++; next != 0)
                    strokes_.push_back({grid.rectOf(block), {}, nullptr, next});
            });
    }
}

void AreaPainter::paint(Painting& painting, const Rect& area, std::span<const Item> items) {
    strokes_.clear();
    for (const Item& item : items)
        addStrokes(item, area);
    if (strokes_.empty())
        return;
    const bool hasPicture = std::ranges::any_of(
        items, [](const Item& item) { return item.pictureOf && item.pictureOf->picture; });
    Averages& sheet = painting.sheets.try_emplace(items.front().slot.sheet, painting.pixels.size(), Average{})
                          .first->second;
    reducer_.add(sheet, painting.pixels.corner(), painting.reduction, area, strokes_, !hasPicture);
}

void AreaPainter::paintNext(Painting& painting, std::set<int>& switches) {
    if (!painting.repeatingImages.empty())
        return paintRepeating(painting, takeLast(painting.repeatingImages));
    if (!painting.wideObjectCells.empty())
        return addCellsOfSprites(painting, takeLast(painting.wideObjectCells), switches);
    const auto next = painting.cells.extract(painting.cells.begin());
    paintCell(painting, next.mapped().first, next.mapped().second, switches);
}

void AreaPainter::paintRepeating(Painting& painting, CellKey key) {
    const Layout& layout = map_.layout();
    if (const CellPtr cell = cellAt(key); cell && cell->picture)
        painting.sheets[sheets_.ofPlane(key.plane).sheet] =
            averagesOf(*cell->picture, cell->picture->rect().grown(-layout.bleed),
                       *layout.planes[key.plane].repeating, painting.pixels, painting.reduction);
}

void AreaPainter::addCellsOfSprites(Painting& painting, CellKey key, std::set<int>& switches) {
    const CellPtr objects = cellAt(key);
    std::vector<Item> items;
    listSprites(*objects, items, switches);
    const Rect area = enlargedRect(painting.pixels, painting.reduction);
    for (const Item& item : items)
        for (const LoadedAnimation& part : item.parts)
            for (const Point place : part.places)
                if (const Rect shown = Rect::at(place, part.size).clipped(area); !shown.empty())
                    Grid{map_.layout().cell}.cellsUnder(shown).forEach(
                        [&](Cell cell) { painting.addCell(cell); });
}

void AreaPainter::paintCell(Painting& painting, Cell at, std::span<const CellKey> keys,
                            std::set<int>& switches) {
    const Layout& layout = map_.layout();
    if (reducer_.forgetIfFull())
        reader_.dropUnusedAtlases();

    const Rect area = Grid{layout.cell}.rectOf(at).clipped(enlargedRect(painting.pixels, painting.reduction));
    std::vector<CellPtr> held;
    std::vector<Item> items;
    if (sheets_.bands()[painting.band].hasSprites)
        for (const CellKey key : map_.filledCells(objectPlane, cellsOwning(map_, objectPlane, area)))
            listSprites(*held.emplace_back(cellAt(key)), items, switches);
    // A sprite is listed in each object cell that it overlaps.
    const auto identity = [](const Item& item) { return std::tuple(item.slot.order, item.key, item.entity); };
    std::ranges::sort(items, {}, identity);
    items.erase(std::unique(items.begin(), items.end(),
                            [&](const Item& a, const Item& b) { return identity(a) == identity(b); }),
                items.end());
    for (const CellKey key : keys)
        if (const CellPtr cell = cellAt(key))
            listPlane(*held.emplace_back(cell), items);
    std::erase_if(items, [&](const Item& item) { return item.slot.sheet.band != painting.band; });
    std::ranges::stable_sort(
        items, {}, [](const Item& item) { return std::tie(item.slot.sheet, item.slot.order, item.key); });

    for (auto first = items.begin(); first != items.end();) {
        const auto end = std::find_if(first, items.end(),
                                      [&](const Item& item) { return item.slot.sheet != first->slot.sheet; });
        paint(painting, area, {first, end});
        first = end;
    }
}

} // namespace cellbake::loader
