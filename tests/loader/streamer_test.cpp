#include "loader/streamer.hpp"

#include "memory_folder.hpp"
#include "support/dice.hpp"

#include <doctest/doctest.h>

using namespace cellbake;
using namespace cellbake::loader;
using doctest::Contains;

namespace {

void fillWithObjects(MemoryFolder& folder) {
    folder.manifest.layout.objectGrid.forEach([&](Cell cell) { folder.addObjects(cell, {}); });
}

std::set<Cell> awakeCells(const Streamer& streamer, int plane = objectPlane) {
    std::set<Cell> cells;
    for (const auto& [key, cell] : streamer.world().cells())
        if (key.plane == plane)
            cells.insert(key.cell);
    return cells;
}

std::set<Cell> cellsOf(const CellRange& range) {
    std::set<Cell> cells;
    range.forEach([&](Cell cell) { cells.insert(cell); });
    return cells;
}

} // namespace

TEST_CASE("opening reads the manifest alone, and finds entities in it") {
    MemoryFolder folder;
    fillWithObjects(folder);
    folder.manifest.layout.entities = {{7, "door", "", {{1, 2}, {3, 4}}, {0, 0}},
                                       {9, "door", "", {{40, 2}, {43, 4}}, {2, 0}}};
    const Streamer streamer(folder.open());
    CHECK(streamer.map().findEntity("door")->id == 7);
    CHECK(streamer.map().findEntity(9)->cell == Cell{2, 0});
    CHECK(streamer.map().findEntity("window") == nullptr);
    CHECK(streamer.map().findEntity(8) == nullptr);
    CHECK(folder.reads().size() == 1);
}

TEST_CASE("a focus wakes 3x3 cells, and a view those under and round it") {
    MemoryFolder folder;
    fillWithObjects(folder);
    Streamer streamer(folder.open());
    CHECK_FALSE(streamer.hasObjectsUnder({{-1, -1}, {-1, -1}}));
    CHECK(streamer.load(Vec2{-0.5, 0}).wokenCells.size() == 9);
    CHECK(awakeCells(streamer) == cellsOf({{-2, -1}, {0, 1}}));
    CHECK(streamer.hasObjectsUnder({{-1, -1}, {-1, -1}}));

    CHECK(streamer.load(Box{{70, 70}, {110, 75}}).sleptCells.size() == 9);
    CHECK(awakeCells(streamer) == cellsOf({{3, 3}, {7, 5}}));
}

TEST_CASE("update alone brings the cells in, each read once, on another thread") {
    MemoryFolder folder;
    fillWithObjects(folder);
    Streamer streamer(folder.open());
    CHECK(streamer.update(Vec2{8, 8}).wokenCells.empty());
    for (std::size_t woken = 0; woken < 9; std::this_thread::yield())
        woken += streamer.update(Vec2{8, 8}).wokenCells.size();
    const auto reads = folder.reads();
    REQUIRE(reads.size() == 10);
    CHECK(reads[1].name == "0-0.objXml");
    for (std::size_t i = 1; i < reads.size(); ++i)
        CHECK(reads[i].thread != std::this_thread::get_id());
}

TEST_CASE("pacing over a border reloads nothing") {
    MemoryFolder folder;
    fillWithObjects(folder);
    Streamer streamer(folder.open());
    streamer.load(Vec2{9, 8});
    streamer.load(Vec2{23, 8});
    const std::size_t reads = folder.reads().size();
    for (int pace = 0; pace < 10; ++pace)
        CHECK(streamer.load(Vec2{pace % 2 == 0 ? 9.0 : 23.0, 8}).sleptCells.empty());
    CHECK(folder.reads().size() == reads);
}

TEST_CASE("on a hurried walk the changes add up to the world, which stays small") {
    MemoryFolder folder;
    fillWithObjects(folder);
    Streamer streamer(folder.open());
    Dice dice(1);
    std::set<Cell> told;
    Vec2 focus;
    for (int frame = 0; frame < 2000; ++frame) {
        focus = focus * 0.99 + dice.direction() * 12;
        const bool waits = frame % 7 == 0;
        const Changes changes = waits ? streamer.load(focus) : streamer.update(focus);
        for (const CellPtr& cell : changes.sleptCells)
            REQUIRE(told.erase(cell->key.cell) == 1);
        for (const CellPtr& cell : changes.wokenCells)
            REQUIRE(told.insert(cell->key.cell).second);
        REQUIRE(told == awakeCells(streamer));
        REQUIRE(told.size() <= 16);
        if (waits)
            REQUIRE(streamer.hasObjectsUnder(Box{focus, focus}.grown(16)));
    }
}

TEST_CASE("an entity that spans cells wakes once and sleeps once") {
    MemoryFolder folder;
    for (int column = -3; column <= 3; ++column)
        folder.addObjects({column, 0}, {{entityAt(5, {{-40, 2}, {60, 9}})}, {}});
    // With no reach or margin, each cell sleeps in the very update that wakes the next.
    Streamer streamer(folder.open(), {.reach = 0, .margin = 0});
    std::vector<int> wokenAt, sleptAt;
    for (int x = -100; x < 100; ++x) {
        const Changes changes = streamer.load(Vec2{double(x), 8});
        wokenAt.insert(wokenAt.end(), changes.wokenEntities.size(), x);
        sleptAt.insert(sleptAt.end(), changes.sleptEntities.size(), x);
    }
    CHECK(wokenAt == std::vector{-48});
    CHECK(sleptAt == std::vector{64});
}

TEST_CASE("each grid and each parallax plane has its own window") {
    MemoryFolder folder;
    folder.manifest.layout.objectCell = {64, 64};
    folder.manifest.layout.planes[1].parallax = {0.5, 1};
    fillWithObjects(folder);
    for (int column = 0; column < 10; ++column)
        for (const char* plane : {"down", "high"})
            folder.add(pictureName({column, 0}, plane), Image({16, 16}, red));
    Streamer streamer(folder.open(), {.reach = 0});
    streamer.load(Vec2{136, 8});
    CHECK(awakeCells(streamer, objectPlane) == std::set{Cell{2, 0}});
    CHECK(awakeCells(streamer, 0) == std::set{Cell{8, 0}});
    CHECK(awakeCells(streamer, 1) == std::set{Cell{4, 0}});
}

TEST_CASE("far outside the map, the outermost object cell is awake") {
    MemoryFolder folder;
    fillWithObjects(folder);
    Streamer streamer(folder.open());
    streamer.load(Vec2{1e300, -5000});
    CHECK(awakeCells(streamer) == std::set{Cell{9, -10}});
}

TEST_CASE("an atlas is shared, and freed after its last cell") {
    MemoryFolder folder;
    folder.manifest.layout.srcPrefix = "metaData/";
    folder.add("atlas-4x4-0.png", Image({4, 4}, red));
    for (const char* name : {"0-0_down.anim", "1-0_down.anim"})
        folder.add(name,
                   writeAnimations({{"metaData/atlas-4x4-0.png", {4, 4}, true, {{100, 0, 0}}, {{0, 0}}}}));
    folder.addObjects({9, 9}, {});
    Streamer streamer(folder.open(), {.reach = 1, .margin = 0});
    const std::weak_ptr<const Image> atlas = streamer.load(Vec2{8, 8}).wokenCells[0]->animations[0].atlas;
    CHECK(folder.reads().size() == 4);
    streamer.load(Vec2{80, 80});
    streamer.load(Vec2{150, 150});
    CHECK(atlas.expired());
}

TEST_CASE("a manifest that is unfinished, newer or cut short is an error") {
    MemoryFolder folder;
    const std::string whole = writeManifest(folder.manifest, {});
    std::string& text = folder.files["manifest.json"] = unfinishedManifest({});
    CHECK_THROWS_WITH_AS(folder.open(), Contains("unfinished"), Error);
    text = whole;
    text.insert(text.find('1', text.find("\"format\"")), "9");
    CHECK_THROWS_AS(folder.open(), NewerFormat);
    for (std::size_t length = 0; length < whole.rfind('}'); ++length) {
        text = whole.substr(0, length);
        CHECK_THROWS_AS(folder.open(), Error);
    }
}

TEST_CASE("a damaged file is an error once, and then an empty cell") {
    MemoryFolder folder;
    folder.add("0-0_down.png", Image({16, 16}, red));
    folder.add("1-0_down.png", Image({16, 16}, red));
    const auto animate = [&](int column) {
        folder.add("0-0_down.anim",
                   writeAnimations({{"atlas-4x4-0.png", {4, 4}, true, {{9, column, 0}}, {}}}));
    };
    const char* message = "0-0_down.png: the file has changed";
    SUBCASE("cut short") {
        folder.files["0-0_down.png"].pop_back();
    }
    SUBCASE("of the same size") {
        folder.files["0-0_down.png"][40] ^= 1;
    }
    SUBCASE("missing") {
        folder.files.erase("0-0_down.png");
        message = "0-0_down.png: no such file";
    }
    SUBCASE("of the wrong size") {
        folder.add("0-0_down.png", Image({16, 15}, red));
        message = "0-0_down.png: the image is not of the size";
    }
    SUBCASE("without its atlas") {
        animate(0);
        message = "needs atlas-4x4-0.png";
    }
    SUBCASE("with a frame outside the atlas") {
        animate(1);
        folder.add("atlas-4x4-0.png", Image({4, 4}, red));
        message = "outside this atlas";
    }
    Streamer streamer(folder.open());
    CHECK_THROWS_WITH_AS(streamer.load(Vec2{8, 8}), Contains(message), Error);
    CHECK(streamer.world().cells().empty());
    CHECK(streamer.load(Vec2{8, 8}).wokenCells.size() == 2);
    CHECK(streamer.world().cells().at({0, {0, 0}})->picture == nullptr);
    CHECK(streamer.world().cells().at({0, {1, 0}})->picture != nullptr);
}

TEST_CASE("a cell's file that is cut short at any length is an error, even with a true hash") {
    const std::map<std::string, std::string> files{
        {"0-0.objXml", writeObjects({{entityAt(1, {{0, 0}, {4, 4}})}, {lineThrough({{0, 0}, {9, 9}})}})},
        {"0-0_down.png", encodePng(Image({16, 16}, red), Compression::fast)}};
    for (const auto& [name, whole] : files)
        for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
            MemoryFolder folder;
            folder.add(name, whole.substr(0, length));
            CHECK_THROWS_AS(Streamer(folder.open()).load(Vec2{}), Error);
        }
}

TEST_CASE("two damaged cells of one batch are each reported") {
    MemoryFolder folder;
    for (const char* name : {"0-0_down.png", "1-0_down.png", "0-1_down.png"})
        folder.add(name, Image({16, 16}, red));
    folder.files["0-0_down.png"].pop_back();
    folder.files["1-0_down.png"].pop_back();
    Streamer streamer(folder.open());
    CHECK_THROWS_WITH(streamer.load(Vec2{}), doctest::Contains("0-0_down.png"));
    CHECK_THROWS_WITH(streamer.load(Vec2{}), doctest::Contains("1-0_down.png"));
    streamer.load(Vec2{});
    CHECK(streamer.world().cells().at({0, {0, 1}})->picture);
}

TEST_CASE("keys, elements and safe file names that the loader does not know are passed over") {
    MemoryFolder folder;
    folder.add("0-0.objXml", R"(<p v="2"><fog/><o nm="" lp="0" p="0,0 9,9" soft="1"><hum/></o></p>)");
    folder.add("0-0_down.anim", "<p><particles/></p>");
    folder.add("0-0.sounds", "");
    std::string manifest = writeManifest(folder.manifest, {});
    manifest.insert(manifest.find("\"side\""), R"("haze":[1],)");
    manifest.insert(manifest.find("\"cell\""), R"("weather":{"rain":true},)");
    SUBCASE("safe") {
        folder.files[manifestName] = manifest;
        Streamer streamer(folder.open());
        streamer.load(Vec2{});
        CHECK(streamer.world().cells().at({objectPlane, {0, 0}})->pieces.size() == 1);
    }
    SUBCASE("unsafe") {
        for (const char* name : {"../0-0.sounds", "a\\\\b", "c:b", "..", ""}) {
            folder.files[manifestName] = std::string(manifest).replace(manifest.find("0-0.sounds"), 10, name);
            CHECK_THROWS_WITH(folder.open(), doctest::Contains("a file's name"));
        }
    }
}
