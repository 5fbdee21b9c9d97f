#include "format/manifest_json.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellbake {
namespace {

using namespace manifest_json;

Vec2 readVec(const Json& pair) {
    return {real(pair.at(0)), real(pair.at(1))};
}

template <class Pair>
Pair readPair(const Json& pair) {
    return {integer(pair.at(0)), integer(pair.at(1))};
}

Box readBox(const Json& list) {
    const Vec2 corner = readVec(list),
               size{real(list.at(2), 2.0 * limits::coordinate), real(list.at(3), 2.0 * limits::coordinate)};
    const Box box{corner, rounded(corner + size)};
    require(!box.empty() && std::max(box.max.x, box.max.y) <= limits::coordinate, "a rectangle");
    return box;
}

/// A cell whose corner is within the limit of coordinates.
bool isWithinLimits(Cell cell, Size size) {
    return std::abs(double(cell.column) * size.width) <= limits::coordinate + limits::cellSide &&
           std::abs(double(cell.row) * size.height) <= limits::coordinate + limits::cellSide;
}

Properties readProperties(const Json& list, int depth = 0) {
    require(depth <= 3 * limits::nesting, "the nesting of properties");
    Properties properties;
    for (const Json& entry : list)
        properties.push_back(
            {entry.at("name"), entry.at("type"), entry.value("customType", ""), entry.value("value", ""),
             entry.contains("members") ? readProperties(entry["members"], depth + 1) : Properties{}});
    return properties;
}

/// Of a plane or a tier.
template <class Drawn>
void readStyle(Drawn& drawn, const Json& entry) {
    drawn.layer = entry.value("layer", "");
    drawn.parallax = readVec(entry.at("parallax"));
    if (entry.contains("parallaxOrigin"))
        drawn.parallaxOrigin = readVec(entry["parallaxOrigin"]);
    drawn.blend = readName<BlendMode>(entry.at("blend"), blendModeNames);
    drawn.fade = entry.value("fade", 1.0);
    require(drawn.fade >= 0 && drawn.fade <= 1, "a fade");
}

Tier readTier(const Json& entry, const Layout& layout) {
    Tier tier;
    tier.side = readName<TierSide>(entry.at("side"), tierSideNames);
    tier.planesUnder = integer(entry.at("planesUnder"));
    require(std::size_t(tier.planesUnder) <= layout.planes.size(), "a tier's place");
    readStyle(tier, entry);
    return tier;
}

Plane readPlane(const Json& entry) {
    Plane plane;
    plane.name = entry.at("name");
    require(isSafeName(plane.name), "a plane's name");
    plane.high = entry.at("side") == "high";
    readStyle(plane, entry);
    plane.switchIndex = entry.contains("switch") ? integer(entry["switch"]) : noSwitch;
    plane.isLive = entry.value("live", false);
    if (entry.contains("image")) {
        const auto size = readPair<Size>(entry.at("size"));
        require(std::min(size.width, size.height) > 0 &&
                    std::max(size.width, size.height) <= limits::imageSide &&
                    entry["image"] == repeatingName(plane.name),
                "a repeating image");
        plane.repeating = RepeatingImage{entry["image"], readPair<Point>(entry.at("offset")), size,
                                         entry.at("repeat").at(0), entry.at("repeat").at(1)};
    }
    return plane;
}

LayerEntry readLayer(const Json& entry, std::size_t index) {
    LayerEntry layer{entry.at("name"),
                     entry.at("kind"),
                     entry.at("class"),
                     readProperties(entry.at("properties")),
                     entry.at("visible"),
                     entry.contains("parent") ? integer(entry["parent"]) : -1,
                     {}};
    require(layer.parent >= -1 && layer.parent < int(index), "a layer's parent");
    if (entry.contains("on"))
        layer.startsOn = entry["on"].get<bool>();
    return layer;
}

TileFrame readFrame(const Json& entry) {
    TileFrame frame{integer(entry.at("id")),
                    integer(entry.at("milliseconds")),
                    entry.at("class"),
                    readProperties(entry.at("properties")),
                    {}};
    require(frame.milliseconds >= 0, "a frame's duration");
    for (const Json& collider : entry.at("colliders")) {
        Piece& piece = frame.colliders.emplace_back();
        piece.className = collider.at("class");
        piece.properties = readProperties(collider.at("properties"));
        piece.closed = collider.at("closed");
        for (const Json& point : collider.at("points"))
            piece.points.push_back(readVec(point));
        require(piece.points.size() >= 2, "a frame's collider");
    }
    return frame;
}

TilesetEntry readTileset(const Json& entry) {
    TilesetEntry tileset{entry.at("name"), entry.at("class"), readProperties(entry.at("properties"))};
    for (const Json& animation : entry.value("animations", Json::array()))
        for (const Json& frame : animation.at("frames"))
            tileset.animations[integer(animation.at("id"))].push_back(readFrame(frame));
    return tileset;
}

LiveLayerEntry readLiveLayer(const Json& entry, const Layout& layout) {
    LiveLayerEntry live{integer(entry.at("layer")), integer(entry.at("stock")), {}};
    if (entry.contains("places"))
        live.places = readBox(entry["places"]).pixels();
    for (const char* side : {"down", "high"})
        if (entry.contains(side))
            require(std::size_t(live.planes.at(*side == 'h') = integer(entry[side])) < layout.planes.size(),
                    "a live layer's plane");
    live.drawsLeftward = entry.value("leftward", false);
    live.drawsUpward = entry.value("upward", false);
    if (entry.contains("foot"))
        live.foot = real(entry["foot"]);
    live.switchIndex = entry.contains("switch") ? integer(entry["switch"]) : noSwitch;
    require(layout.grid && std::size_t(live.layer) < layout.layers.size() &&
                layout.hasSwitch(live.switchIndex),
            "a live layer");
    return live;
}

Size readCellSize(const Json& pair) {
    const auto size = readPair<Size>(pair);
    require(std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= limits::cellSide,
            "a cell size");
    return size;
}

TileGrid readTileGrid(const Json& entry) {
    TileGrid grid;
    grid.orientation = readName<GridShape>(entry.at("orientation"), gridShapeNames);
    grid.tile = readPair<Size>(entry.at("tile"));
    grid.origin = {real(entry.at("origin").at(0), 1e15), real(entry.at("origin").at(1), 1e15)};
    grid.places = readBox(entry.at("places")).pixels();
    for (const Json& part : entry.value("ground", Json::array()))
        grid.ground.push_back(readBox(part).pixels());
    grid.staggersX = entry.value("staggerAxis", "y") == "x";
    grid.staggersEven = entry.value("staggerIndex", "odd") == "even";
    grid.hexSide = entry.contains("hexSide") ? integer(entry["hexSide"]) : 0;
    grid.skew = entry.contains("skew") ? readPair<Point>(entry["skew"]) : Point();
    require(std::min(grid.tile.width, grid.tile.height) > 0 && grid.hexSide >= 0, "the size of a tile");
    return grid;
}

Layout readLayout(const Json& root) {
    Layout layout;
    layout.cell = readCellSize(root.at("cell"));
    layout.objectCell = readCellSize(root.at("objectCell"));
    layout.bleed = integer(root.at("bleed"));
    require(layout.bleed >= 0 && layout.bleed <= limits::bleed, "bleed");
    layout.srcPrefix = root.at("srcPrefix");
    layout.bounds = readBox(root.at("bounds")).pixels();
    layout.mapBounds = readBox(root.at("mapBounds")).pixels();
    const Json &columns = root.at("objectGrid").at("columns"), &rows = root.at("objectGrid").at("rows");
    const Cell first{integer(columns.at(0)), integer(rows.at(0))},
        last{integer(columns.at(1)), integer(rows.at(1))};
    require(first.column <= last.column && first.row <= last.row &&
                isWithinLimits(first, layout.objectCell) && isWithinLimits(last, layout.objectCell),
            "objectGrid");
    layout.objectGrid = {first, last};
    if (root.contains("grid"))
        layout.grid = readTileGrid(root["grid"]);
    layout.background = root.at("background");
    layout.className = root.at("class");
    layout.properties = readProperties(root.at("properties"));
    if (root.contains("layers"))
        for (const Json& entry : root["layers"])
            layout.layers.push_back(readLayer(entry, layout.layers.size()));
    for (const Json& entry : root.at("planes"))
        require(layout.hasSwitch(layout.planes.emplace_back(readPlane(entry)).switchIndex),
                "a plane's switch");
    for (const Json& entry : root.value("tiers", Json::array()))
        layout.tiers.push_back(readTier(entry, layout));
    for (const Json& entry : root.value("tilesets", Json::array()))
        layout.tilesets.push_back(readTileset(entry));
    for (const Json& entry : root.value("maps", Json::array()))
        layout.maps.push_back({entry.at("name"), readBox(entry.at("bounds")).pixels(), entry.at("background"),
                               entry.at("class"), readProperties(entry.at("properties"))});
    for (const Json& entry : root.value("live", Json::array()))
        layout.liveLayers.push_back(readLiveLayer(entry, layout));
    for (const Json& entry : root.at("entities"))
        layout.entities.push_back({integer(entry.at("id")), entry.at("name"), entry.at("class"),
                                   readBox(entry.at("box")), readPair<Cell>(entry.at("cell")),
                                   entry.value("parallax", false)});
    return layout;
}

BlockPages readBlockPages(const Json& entry) {
    BlockPages pages{{readPair<Size>(entry.at("size")), readPair<Point>(entry.at("origin"))}, {}};
    const auto [size, origin] = pages.grid;
    require(std::min(size.width, size.height) > 0 && std::max(size.width, size.height) <= limits::atlasSide &&
                Rect::at({}, size).contains(Rect::at(origin, {1, 1})),
            "the grid of blocks");
    for (const Json& count : entry.at("pages"))
        require(pages.counts.emplace_back(integer(count)) > 0, "a page's count of blocks");
    return pages;
}

FileRecord readFileRecord(const Json& entry, bool isPack) {
    if (!isPack)
        return {std::uint64_t(real(entry.at("bytes"), 1e15)), readHash(entry.at("hash"))};
    const auto field = [&](std::size_t index) {
        require(entry.at(index) >= 0, "a file's place");
        return std::uint32_t(real(entry[index], limits::fileBytes));
    };
    return {field(2), 0, int(field(0)), field(1)};
}

} // namespace

Manifest manifest_json::readGamePart(const Json& root) {
    Manifest manifest{readLayout(root), {}, root.contains("pack")};
    const Layout& layout = manifest.layout;
    if (manifest.isPack && root.contains("blocks"))
        manifest.blocks = readBlockPages(root["blocks"]);
    for (const auto& [name, entry] : root.at("files").get_ref<const Json::object_t&>()) {
        const FileName file = parseListedName(name);
        require(isSafeName(name) &&
                    isWithinLimits(file.cell, file.kind == FileKind::objects ? layout.objectCell
                                              : file.kind == FileKind::liveChunk
                                                  ? Size{LiveChunk::side, LiveChunk::side}
                                                  : layout.cell),
                "a file's name");
        manifest.files.emplace_hint(manifest.files.end(), name, readFileRecord(entry, manifest.isPack));
    }
    return manifest;
}

bool FileRecord::describes(std::string_view content) const {
    return of(content) == *this || (content.size() > bytes && of(withUnixLineEnds(content)) == *this);
}

bool isOurManifest(std::string_view text) {
    // Not parsed, since a manifest that was cut short or has merge conflicts is still ours to repair.
    constexpr std::string_view key = R"("generator")";
    const auto at = text.find(key);
    if (at == std::string_view::npos)
        return false;
    const auto value = text.find_first_not_of(": \t\r\n", at + key.size());
    return value != std::string_view::npos && text.substr(value).starts_with(R"("cellbake")");
}

Manifest readManifest(std::string_view text, const std::string& name) {
    Manifest manifest;
    parse(text, name, [&](const Json& root) { manifest = readGamePart(root); });
    return manifest;
}

void manifest_json::parse(std::string_view text, const std::string& name,
                          const std::function<void(const Json&)>& read) {
    const auto damaged = [&](int line, const std::string& cause) {
        return Error(name, line,
                     fmt::format("the manifest is damaged ({}); run `cellbake build` again", cause));
    };
    if (!isOurManifest(text))
        throw Error(name, "this is not a manifest that cellbake wrote");
    try {
        const Json root = Json::parse(text);
        if (const int format = integer(root.at("format")); format > formatVersion)
            throw NewerFormat(
                name, fmt::format("the folder has the newer format {}, and this version reads format {}; "
                                  "upgrade cellbake",
                                  format, formatVersion));
        if (const int pack = root.contains("pack") ? integer(root["pack"]) : 0; pack > packVersion)
            throw NewerFormat(
                name,
                fmt::format(
                    "the pack has the newer version {}, and this program reads version {}; upgrade cellbake",
                    pack, packVersion));
        if (root.at("finished") == true)
            return read(root);
    } catch (const NewerFormat&) {
        throw;
    } catch (const Json::parse_error& error) {
        throw damaged(lineAt(text, error.byte), "not valid JSON");
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw damaged(0, std::string(what.substr(what.find("] ") + 2)));
    } catch (const Error& error) {
        throw damaged(0, error.message);
    }
    throw Error(name,
                "the folder is unfinished: a build is running or was stopped; run `cellbake build` again");
}

} // namespace cellbake
