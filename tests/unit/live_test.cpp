// A live layer, changed or not, is held against a plain bake of the same tiles.
#include "core/segment.hpp"
#include "loader/draw_list.hpp"
#include "loader/queries.hpp"
#include "render/paint.hpp"
#include "support/walled_map.hpp"

#include <doctest/doctest.h>
#include <fmt/ranges.h>

using namespace cellbake;
using namespace cellbake::loader;

namespace {

constexpr int fieldSide = 7;
const Box wholeField{{-80, -80}, {240, 240}};

/// 1 is a block, 2 a slope of ice, 3 a slab that is animated, 4 a line over the player, and 5 a named step.
constexpr std::string_view fieldTiles =
    R"(<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>)"
    R"(<tile id="1" type="ice"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>)"
    R"(<tile id="2"><properties><property name="wet" value="yes"/></properties><objectgroup>)"
    R"(<object y="9" width="16" height="7"/></objectgroup><animation><frame tileid="2" duration="50"/>)"
    R"(<frame tileid="5" duration="50"/></animation></tile>)"
    R"(<tile id="3" type="high"><objectgroup><object y="2"><polyline points="0,0 16,0"/></object></objectgroup></tile>)"
    R"(<tile id="4"><objectgroup><object name="step" y="4" width="6" height="12"/></objectgroup></tile>)";

struct Field {
    std::vector<std::uint32_t> gids = std::vector<std::uint32_t>(fieldSide * fieldSide);
    std::string grid = gridAttributes(0), attributes{}, tileset = "soil", before{};
    int tileHeight = 16;
    BakeOptions options = [] {
        BakeOptions smallCells;
        smallCells.cell = {40, 36};
        smallCells.objectCell = {48, 40};
        return smallCells;
    }();

    BakedMap bake(bool isLive) const {
        MemoryProject project;
        Image sheet({96, tileHeight});
        for (Dice dice(1); Pixel & pixel : sheet.values)
            pixel = dice.whole(0, 3) == 0 ? transparent : dice.bits() | rgba(0, 0, 0);
        project.sources->files["/tiles.png"] = encodePng(sheet, Compression::fast);
        project.sources->files["/map.tmx"] = fmt::format(
            R"(<map width="{0}" height="{0}" tilewidth="16" {1}><tileset firstgid="1" name="{2}" tilewidth="16" )"
            R"(tileheight="{3}"><image source="tiles.png"/>{4}</tileset>{5}<group name="farm">{6}</group>{7}</map>)",
            fieldSide, grid, tileset, tileHeight, fieldTiles, before,
            MemoryProject::layer(R"(name="crops" )" + attributes, fmt::to_string(fmt::join(gids, ",")),
                                 fieldSide, fieldSide),
            MemoryProject::layer(R"(name="over")", "0,6,6", 3));
        project.job.options = options;
        project.job.options.compression = Compression::fast;
        if (isLive)
            project.job.options.liveLayers = {"crops"};
        return bakedMapOf(project, project.job.stages);
    }
};

std::optional<TileId> tileOfGid(std::uint32_t gid) {
    return gid == 0 ? std::nullopt
                    : std::optional(TileId{"soil", int(gid & 7) - 1, int(gid >> TileId::flipShift)});
}

Image pictureOf(const Streamer& streamer) {
    const DrawList list = drawList(streamer.world(), wholeField, 70);
    Image image(wholeField.pixels().size(), transparent);
    for (const auto* quads : {&list.down, &list.sprites, &list.high})
        paint(image, wholeField.pixels().corner(), *quads);
    return image;
}

std::vector<const Piece*> piecesOf(const Streamer& streamer) {
    std::vector<const Piece*> pieces;
    for (const auto& [key, cell] : streamer.world().cells())
        for (const Piece& piece : cell->pieces)
            pieces.push_back(&piece);
    return pieces;
}

double wallLengthOf(const Streamer& streamer) {
    double sum = 0;
    for (const Piece* piece : piecesOf(streamer))
        for (std::size_t edge = 0; edge < piece->edgeCount(); ++edge)
            sum += length(piece->edgeEnd(edge) - piece->points[edge]);
    return sum;
}

/// The zones at a point, and the first wall on a short way from it.
std::multiset<std::string> surroundingsOf(const Streamer& streamer, Vec2 point, Vec2 way) {
    std::multiset<std::string> found;
    for (const Zone* zone : zonesAt(streamer.world(), point))
        found.insert(
            fmt::format("{} {} {} {}", zone->layer, zone->name, zone->className, zone->properties.size()));
    if (const auto hit = castRay(streamer.world(), point, point + way))
        found.insert(fmt::format("{:.0f}", hit->distance * 20));
    return found;
}

void checkPiecesMeet(const Streamer& streamer) {
    const std::vector<const Piece*> pieces = piecesOf(streamer);
    for (const Piece* piece : pieces)
        if (!piece->closed && piece->after)
            CHECK(std::ranges::any_of(pieces, [&](const Piece* next) {
                const Vec2 end = piece->points.back(), way = *piece->after - end;
                return next->points.front() == end && next->before &&
                       std::abs(cross(way, next->points[1] - end)) < 1e-6;
            }));
}

} // namespace

TEST_CASE("a live layer shows and blocks as a plain bake of the same tiles, also after changes") {
    for (unsigned seed = 0; seed < 22; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Field field{.grid = gridAttributes(seed % 2 == 0 ? 0 : seed)};
        const bool isHexagonal = field.grid.find("hexagonal") != std::string::npos,
                   isOrthogonal = seed % 2 == 0;
        field.tileHeight = seed % 4 == 2 || seed % 5 == 0 ? 24 : 16;
        field.attributes = std::array{"", R"(offsetx="3.5" offsety="-7")", R"(mode="multiply")"}.at(seed % 3);
        field.grid += seed % 8 == 2 ? R"( renderorder="left-up")" : "";
        field.options.bleed = int(seed % 7 == 0);
        const auto anyGid = [&] {
            const std::uint32_t tile = dice.whole(0, 6);
            return tile == 0 || dice.whole(0, 1)
                       ? tile
                       : tile | (dice.bits() & (isHexagonal ? 0xC0000000 : 0xE0000000));
        };
        std::ranges::generate(field.gids, anyGid);
        Streamer live(field.bake(true));
        live.load(wholeField);
        for (const int changes : {0, 25}) {
            for (int i = 0; i < changes; ++i) {
                const int index = dice.whole(0, fieldSide * fieldSide - 1);
                live.setTile("crops", {index % fieldSide, index / fieldSide},
                             tileOfGid(field.gids[index] = anyGid()));
            }
            live.update(wholeField);
            Streamer plain(field.bake(false));
            plain.load(wholeField);
            // Tiles that overlap in a blended plane are rounded together there.
            if (seed % 3 != 2 || (isOrthogonal && field.tileHeight == 16))
                CHECK(pictureOf(live) == pictureOf(plain));
            for (int index = 0; index < fieldSide * fieldSide; ++index) {
                const LiveTile* tile = live.tileAt("farm/crops", {index % fieldSide, index / fieldSide});
                CHECK((tile ? std::optional<TileId>(*tile) : std::nullopt) == tileOfGid(field.gids[index]));
            }
            checkPiecesMeet(live);
            if (isOrthogonal &&
                field.tileHeight == 16) // Elsewhere colliders overlap, and only a bake unites those.
                CHECK(wallLengthOf(live) == doctest::Approx(wallLengthOf(plain)));
            for (int i = 0; i < 150; ++i) {
                const Vec2 point = dice.within({{-10, -10}, {120, 120}}), way = dice.direction() * 12;
                const Vec2 tried = isInsideWall(plain.world(), point) ? Vec2() : way;
                CHECK(surroundingsOf(live, point, tried) == surroundingsOf(plain, point, tried));
            }
        }
    }
}

TEST_CASE("a floor of live tiles has one straight edge in each cell, with ghosts along it") {
    Field field;
    std::fill_n(field.gids.begin() + fieldSide, fieldSide, 1);
    field.gids[fieldSide + 3] = 0;
    Streamer streamer(field.bake(true));
    streamer.load(wholeField);
    streamer.setTile("crops", {3, 1}, tileOfGid(1));
    streamer.update(wholeField);
    CHECK(wallLengthOf(streamer) == 2 * (fieldSide * 16 + 16));
    const std::optional<RayHit> hit = castRay(streamer.world(), {56, 0}, {56, 20});
    REQUIRE(hit);
    CHECK(hit->wall.piece->points == std::vector<Vec2>{{48, 16}, {96, 16}});
    CHECK(hit->wall.piece->before == Vec2{32, 16});
    CHECK(hit->wall.piece->after == Vec2{112, 16});
}

TEST_CASE("a changed tile arrives as changes, outlives its cell, and obeys its switch") {
    Field field;
    field.options.separateLayers = {"farm"};
    Streamer streamer(field.bake(true), {.reach = 0.5});
    streamer.load(Vec2{8, 8});
    streamer.setTile("crops", {0, 0}, tileOfGid(2));
    CHECK(streamer.tileAt("crops", {0, 0})->className == "ice");
    CHECK(zonesAt(streamer.world(), Vec2{8, 8}).empty());
    const Changes planted = streamer.update(Vec2{8, 8});
    CHECK(std::ranges::count(planted.wokenCells, 1U,
                             [](const CellPtr& cell) { return cell->pieces.size(); }) == 1);
    CHECK(streamer.update(Vec2{8, 8}).wokenCells.empty());

    streamer.setTile("crops", {0, 0}, tileOfGid(3));
    const Changes replaced = streamer.update(Vec2{8, 8});
    CHECK(replaced.sleptCells == planted.wokenCells);
    for (const CellPtr& cell : replaced.wokenCells)
        CHECK(std::ranges::count(replaced.sleptCells, cell->key, &LoadedCell::key) == 0);

    streamer.load(Vec2{9000, 9000});
    CHECK(piecesOf(streamer).empty());
    streamer.load(Vec2{8, 8});
    CHECK(findProperty(zonesAt(streamer.world(), Vec2{8, 8}).at(0)->properties, "wet"));
    streamer.switchLayer("farm", false);
    CHECK(piecesOf(streamer).empty());
}

TEST_CASE("a live layer covers the tile objects before it, and can be sorted") {
    Field field{.before = R"(<objectgroup><object gid="1" x="20" y="40"/></objectgroup>)"};
    std::fill_n(field.gids.begin() + fieldSide, 2 * fieldSide, 6);
    for (const bool isSorted : {false, true}) {
        field.options.sortLayers.assign(isSorted, "crops");
        Streamer live(field.bake(true)), plain(field.bake(false));
        const auto feetOf = [](Streamer& streamer) {
            streamer.load(wholeField);
            std::set<double> feet;
            for (const Quad& quad : drawList(streamer.world(), wholeField, 0).sprites)
                feet.insert(quad.sortY);
            return feet;
        };
        CHECK(feetOf(live) == feetOf(plain));
        CHECK(pictureOf(live) == pictureOf(plain));
        live.setTile("crops", {5, 5}, tileOfGid(6));
        CHECK(feetOf(live).contains(96) == isSorted);
    }
}

TEST_CASE("what a live layer cannot do is an error that changes nothing") {
    const Field field;
    Streamer streamer(field.bake(true));
    CHECK_THROWS_WITH(streamer.tileAt("over", {}), doctest::Contains("--live-layer"));
    CHECK_THROWS_WITH(streamer.setTile("crops", {-1, 0}, tileOfGid(1)), doctest::Contains("not on the map"));
    CHECK_THROWS_WITH(streamer.setTile("crops", {}, TileId{"soil", 6}),
                      doctest::Contains("cannot have tile 6"));
    CHECK_THROWS_WITH(streamer.setTile("crops", {}, TileId{"sand", 0}), doctest::Contains("sand"));
    CHECK(streamer.tileAt("crops", {-1, 0}) == nullptr);
    CHECK(streamer.saveChanges() == Streamer(field.bake(true)).saveChanges());
}

TEST_CASE("an infinite live layer takes tiles far beyond its own") {
    MemoryProject project;
    project.setMap(
        R"(<tile id="0" type="rock"><objectgroup><object width="16" height="16"/></objectgroup></tile>)",
        R"(<layer name="mine"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,0</chunk></data></layer>)",
        R"(orientation="orthogonal" tileheight="16" infinite="1")");
    project.job.options.liveLayers = {"mine"};
    Streamer streamer(bakedMapOf(project));
    streamer.setTile("mine", {-5000, 900}, *streamer.tileAt("mine", {-2, 0}));
    const Vec2 centre = streamer.map().grid().centreOf({-5000, 900});
    CHECK(!streamer.hasObjectsUnder({centre, centre}));
    streamer.load(centre);
    CHECK(streamer.hasObjectsUnder({centre, centre}));
    CHECK(zonesAt(streamer.world(), centre).at(0)->className == "rock");
    CHECK(wallLengthOf(streamer) == 64);
}

TEST_CASE("saved changes") {
    // Version 1, as it was released. Every later version must restore these bytes.
    using namespace std::string_view_literals;
    constexpr std::string_view frozen =
        "cbt\1\2\4soil\1\0\4soil\2\12\1\12farm/crops\0\3\0\0\0\4\6\1\10\3\2"sv;
    Field field;
    field.gids[0] = field.gids[1] = 1;
    Streamer streamer(field.bake(true));
    const std::string untouched = streamer.saveChanges();
    streamer.setTile("crops", {0, 0}, std::nullopt);
    streamer.setTile("crops", {2, 3}, TileId{"soil", 1});
    streamer.setTile("crops", {6, 1}, TileId{"soil", 2, TileId::horizontal | TileId::diagonal});
    streamer.setTile("crops", {1, 0}, std::nullopt);
    streamer.setTile("crops", {1, 0}, tileOfGid(1));
    CHECK(streamer.saveChanges() == frozen);

    SUBCASE("replace those made since") {
        streamer.setTile("crops", {4, 4}, tileOfGid(1));
        CHECK(streamer.restoreChanges(frozen) == 0);
        CHECK(streamer.saveChanges() == frozen);
        streamer.restoreChanges(untouched);
        CHECK(streamer.tileAt("crops", {0, 0})->id == 0);
        CHECK(streamer.tileAt("crops", {2, 3}) == nullptr);
    }
    SUBCASE("outlast a new bake with other numbers for tiles and layers") {
        field.gids[9] = 0x80000001;
        field.before = MemoryProject::layer(R"(name="new")", "1", 1);
        Streamer rebaked(field.bake(true));
        CHECK(rebaked.restoreChanges(frozen) == 0);
        CHECK(rebaked.saveChanges() == frozen);
        field.tileset = "renamed";
        CHECK(Streamer(field.bake(true)).restoreChanges(frozen) == 2);
    }
    SUBCASE("are refused when damaged or too new") {
        for (std::size_t size = 0; size < frozen.size(); ++size)
            CHECK_THROWS_AS(streamer.restoreChanges(frozen.substr(0, size)), Error);
        CHECK_THROWS_AS(streamer.restoreChanges("cbt\2"), NewerFormat);
        CHECK(streamer.saveChanges() == frozen);
    }
}

TEST_CASE("all entities are there at once, each tile object with its tile") {
    const Field field{
        .before =
            R"(<objectgroup name="foes" parallaxx="0.5"><object id="1" name="guard" gid="2147483650" x="900" y="16"/>)"
            R"(</objectgroup><objectgroup name="loot"><object id="2" name="chest" type="box" width="99" height="99">)"
            R"(<properties><property name="gold" value="3"/></properties></object></objectgroup>)"};
    Streamer streamer(field.bake(false));
    const BakedMap& map = streamer.map();
    CHECK(map.entities().size() == 2);
    CHECK(map.entitiesOnLayer("foes").at(0)->tile == TileId{"soil", 1, TileId::horizontal});
    CHECK(map.entitiesOfClass("box").at(0)->properties.at(0).value == "3");
    CHECK(map.entitiesNamed("chest") == map.entitiesOfClass("box"));
    CHECK(streamer.world().entities().empty());

    // With parallax the guard shows where the camera is far from its cell.
    const Box view{{1750, 0}, {1850, 50}};
    streamer.load(Vec2{-900, 900});
    CHECK(streamer.world().entities().contains(1));
    const std::vector<Quad> quads = drawList(streamer.world(), view, 0).down;
    CHECK(std::ranges::find(quads, 1, &Quad::entity)->to == Vec2{1800, 0});
}

TEST_CASE("a zone leads to the frames of an animated tile that say more than it does") {
    MemoryProject project;
    project.setMap(
        R"(<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>)"
        R"(<tile id="1" type="lava"><objectgroup><object x="2" y="3" width="8" height="8"/></objectgroup></tile>)",
        MemoryProject::layer("", "1,3", 2));
    Streamer streamer(bakedMapOf(project));
    streamer.load(Vec2());
    CHECK(zonesAt(streamer.world(), Vec2{24, 8}).empty());
    const TileId vent = zonesAt(streamer.world(), Vec2{8, 8}).at(0)->tile.value();
    CHECK(streamer.map().frameAt(vent, 160)->className.empty());
    const TileFrame& frame = *streamer.map().frameAt(vent, 120);
    CHECK(frame.className == "lava");
    CHECK(Box::around(frame.colliders.at(0).points) == Box{{2, 3}, {10, 11}});
    CHECK(piecesOf(streamer).empty());
}
