#include "support/memory_project.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

using namespace cellbake;

namespace {

constexpr auto layer = MemoryProject::layer;
using Names = std::vector<std::string>;

Names namesIn(const MemoryTree& folder) {
    Names names;
    for (const auto& [name, bytes] : folder.files)
        names.push_back(name);
    return names;
}

} // namespace

TEST_CASE("a scene has each tile in its plane, and one look for equal tiles") {
    MemoryProject project;
    project.setMap(R"(<tile id="1" type="high"/>)", layer(R"(offsety="3")", "1,2,1", 3, 1));
    const Scene scene = project.scene();
    REQUIRE(scene.planes.size() == 2);
    REQUIRE(scene.planes[0].size() == 2);
    REQUIRE(scene.planes[1].size() == 1);
    CHECK(scene.planes[0][1].at == Point{32, 3});
    CHECK(scene.planes[0][0].look == scene.planes[0][1].look);
    CHECK(scene.planes[1][0].at == Point{16, 3});
    CHECK(scene.zones.empty());
}

TEST_CASE("a scene tells walls, zones, entities and sorted tiles apart") {
    MemoryProject project;
    project.job.options.sortLayers = {"trees"};
    project.job.options.collisionClasses = BakeOptions::Names{"rock"};
    project.setMap(R"(<tile id="0" type="moss"/>)",
                   layer(R"(name="trees")", "1,1", 2, 1) +
                       R"(<objectgroup><object id="1" type="rock" width="4" height="4"/>)"
                       R"(<object id="2" type="bat" width="4" height="4"/></objectgroup>)");
    const Scene scene = project.scene();
    CHECK(scene.planes[0].empty());
    CHECK(scene.sortedTiles.size() == 2);
    REQUIRE(scene.zones.size() == 1);
    CHECK(scene.zones[0].label.className == "moss");
    REQUIRE(scene.objectOutlines.size() == 1);
    CHECK(scene.objectOutlines[0].className == "rock");
    REQUIRE(scene.entities.size() == 1);
    CHECK(scene.entities[0].entity.name == "bat");
}

TEST_CASE("a bake writes the cells that hold something, and a rebuild only what changed") {
    MemoryProject project;
    project.setMap("", layer("", "1,0,0,0,1", 5, 1));
    CHECK(project.bake().written == 2);
    CHECK(namesIn(*project.output) == Names{"0-0_down.png", "2-0_down.png", "manifest.json"});
    CHECK(project.bake().written == 0);

    project.setMap("", layer("", "1,0,1,0,0", 5, 1));
    const OutputChanges changes = project.bake();
    CHECK((changes.written == 1 && changes.removed == 1));
    MemoryProject clean;
    clean.sources->files = project.sources->files;
    clean.bake();
    CHECK(project.output->files == clean.output->files);
}

TEST_CASE("bad input leaves the last output as it was") {
    MemoryProject project;
    project.setMap("", layer("", "1", 1, 1));
    project.bake();
    const auto before = project.output->files;
    project.setMap("", layer("", "0,0,1,9", 4, 1));
    CHECK_THROWS_AS(project.bake(), Error);
    CHECK(project.output->files == before);
}
