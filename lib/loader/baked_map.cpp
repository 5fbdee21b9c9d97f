#include "loader/baked_map.hpp"

#include "core/limits.hpp"

namespace cellbake::loader {
namespace {

Manifest openManifest(const FileSource& source) {
    const std::string name(manifestName);
    return readManifest(source.read(name), source.describe(name));
}

template <class Matches>
const EntityEntry* firstEntity(const Layout& layout, Matches matches) {
    const auto found = std::find_if(layout.entities.begin(), layout.entities.end(), matches);
    return found == layout.entities.end() ? nullptr : &*found;
}

/// A camera may fly anywhere, but nothing is baked past the limit.
Point pixelAt(Vec2 point) {
    const auto whole = [](double value) {
        return int(std::fmax(-limits::coordinate, std::fmin(std::floor(value), limits::coordinate)));
    };
    return {whole(point.x), whole(point.y)};
}

} // namespace

BakedMap::BakedMap(std::shared_ptr<const FileSource> source)
    : source_(std::move(source)), manifest_(openManifest(*source_)) {
    indexCells();
}

void BakedMap::indexCells() {
    std::map<std::string, int> planeNamed;
    for (int plane = 0; plane < planeCount(); ++plane)
        planeNamed[layout().planes[plane].name] = plane;
    for (const auto& [name, record] : manifest_.files) {
        const std::optional<FileName> file = parseFileName(name);
        if (file && file->kind == FileKind::objects)
            filled_.insert({objectPlane, file->cell});
        else if (file && planeNamed.contains(file->plane))
            filled_.insert({planeNamed[file->plane], file->cell});
    }
}

const EntityEntry* BakedMap::findEntity(std::string_view name) const {
    return firstEntity(layout(), [&](const EntityEntry& entry) { return entry.name == name; });
}

const EntityEntry* BakedMap::findEntity(int id) const {
    return firstEntity(layout(), [&](const EntityEntry& entry) { return entry.id == id; });
}

CellRange BakedMap::cellsUnder(int plane, const Box& area) const {
    const Grid grid = gridOf(plane);
    const CellRange range{grid.cellAt(pixelAt(area.min)), grid.cellAt(pixelAt(area.max))};
    if (plane == objectPlane)
        return layout().objectGrid.nearest(range);
    return layout().planes[plane].repeating ? CellRange{} : range;
}

std::vector<CellKey> BakedMap::filledCells(int plane, const CellRange& range) const {
    std::vector<CellKey> keys;
    const CellKey last{plane, range.last};
    // Keys are sorted by column, then row, so the rows above and below the range can be jumped over.
    for (auto key = filled_.lower_bound({plane, range.first}); key != filled_.end() && *key <= last;) {
        const auto [column, row] = key->cell;
        if (row < range.first.row)
            key = filled_.lower_bound({plane, {column, range.first.row}});
        else if (row > range.last.row)
            key = filled_.lower_bound({plane, {column + 1, range.first.row}});
        else
            keys.push_back(*key++);
    }
    return keys;
}

std::string BakedMap::read(const std::string& name) const {
    const auto record = manifest_.files.find(name);
    if (record == manifest_.files.end())
        throw Error(describe(std::string(manifestName)),
                    "a cell needs " + name + ", which is not listed; run `cellbake build` again");
    std::string bytes = source_->read(name);
    if (!record->second.describes(bytes))
        throw Error(describe(name), "the file has changed since it was baked; run `cellbake build` again");
    return bytes;
}

} // namespace cellbake::loader
