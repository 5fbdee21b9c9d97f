#include "output/memory_tree.hpp"
#include "tiled/maps.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

using namespace cellbake;

namespace {

using Files = std::map<std::string, std::string>;

/// Reads `input` from a folder in memory that holds `files`.
std::vector<tiled::Map> read(const std::string& input, const Files& files) {
    const auto tree = std::make_shared<MemoryTree>();
    for (const auto& [name, text] : files)
        tree->files[utf8(absolutePath("game") / pathFromUtf8(name))] = text;
    InputFiles inputs(std::make_shared<FileFinder>(tree));
    Workers workers(1);
    Notes notes;
    return tiled::readMaps(Path("game") / input, inputs, workers, notes);
}

std::string refusal(const std::string& input, const Files& files) {
    try {
        read(input, files);
    } catch (const Error& error) {
        return error.what();
    }
    return "not refused";
}

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

std::string tmx(const std::string& body = "") {
    return R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">)" + body +
           "</map>";
}

std::string objectLayer(const std::string& objects, int copies = 1) {
    std::string text;
    for (int i = 0; i < copies; ++i)
        text += objects;
    return "<objectgroup>" + text + "</objectgroup>";
}

/// The objects of the first layer of m.tmx.
std::vector<tiled::Object> objectsOf(const Files& files) {
    return read("m.tmx", files).front().layers.at(0).objects;
}

/// A class with one member, which is 1. Without `uses` it is as Tiled 1.8 saved it.
std::string classWith(const std::string& member, const std::string& uses) {
    return fmt::format(
        R"({{"type": "class", "name": "Gate", {} "members": [{{"name": "{}", "type": "int", "value": 1}}]}})",
        uses.empty() ? "" : R"("useAs": [")" + uses + "\"],", member);
}

std::string spelled(const Properties& properties) {
    std::string text;
    for (const Property& one : properties)
        text += one.name + (one.isScalar() ? "=" + one.value : "(" + spelled(one.members) + ")") + ";";
    return text;
}

Files worldOf(const std::string& expression) {
    return {
        {"w.world", fmt::format(R"({{"patterns": [{{"regexp": "{}", "multiplierX": 10, "offsetY": 100}}]}})",
                                expression)},
        {"é2_-3.tmx", tmx()},
        {"é2_-3.tmx.meta", "guid: 1"},
        {"other.tmx", tmx()}};
}

} // namespace

TEST_CASE("a layer keeps only its placed tiles, with their flips and tilesets") {
    const tiled::Map map = read("m.tmx", {{"m.tmx", tmx(R"(<tileset firstgid="5" source="SETS\T.tsx"/>
        <layer width="2" height="2"><data encoding="csv">0,6,0,2147483653</data></layer>)")},
                                          {"sets/t.tsx", R"(<tileset name="walls"/>)"}})
                               .front();
    const tiled::TileChunk& chunk = map.layers.at(0).chunks.at(0);
    REQUIRE(chunk.tiles.size() == 2);
    CHECK((chunk.positionOf(chunk.tiles[0].index) == Point{1, 0}));
    CHECK(map.tilesets.resolve(chunk.tiles[0].gid).id == 1);
    CHECK(map.tilesets.resolve(chunk.tiles[1].gid).tileset->name == "walls");
    CHECK(chunk.tiles[1].gid == (5 | tiled::flipHorizontal));
}

TEST_CASE("a fault is reported with its file and line") {
    const std::string layer =
        "\n<layer width=\"2\" height=\"2\"><data encoding=\"csv\">\n1,1,\n1,x</data></layer>";
    CHECK(has(refusal("m.tmx", {{"m.tmx", tmx(layer)}}), "m.tmx:4: "));
}

TEST_CASE("classes of one name are told apart by what they are used as") {
    const std::string project =
        fmt::format(R"({{"propertyTypes": [{}, {}, {}, {}]}})", classWith("ofLayer", "layer"),
                    classWith("ofObject", "object"), classWith("ofValue", ""), classWith("later", "object"));
    const tiled::Map map = read("m.tmx",
                                {{"g.tiled-project", project}, {"m.tmx", tmx(R"(<objectgroup class="Gate">
        <object type="Gate"><properties><property name="p" type="class" propertytype="Gate"/></properties></object>
        </objectgroup>)")}}).front();
    CHECK(spelled(map.layers.at(0).properties) == "ofLayer=1;");
    CHECK(spelled(map.layers.at(0).objects.at(0).properties) == "ofObject=1;p(ofValue=1;);");
}

TEST_CASE("an old object type replaces the class of its name that objects can have") {
    const Files files{
        {"g.tiled-project", fmt::format(R"({{"objectTypesFile": "types.xml", "propertyTypes": [{}]}})",
                                        classWith("new", "object"))},
        {"types.xml",
         R"(<objecttypes><objecttype name="Gate"><property name="old" default="a"/></objecttype></objecttypes>)"},
        {"m.tmx", tmx(objectLayer(R"(<object type="Gate"/>)"))}};
    CHECK(spelled(objectsOf(files).at(0).properties) == "old=a;");
}

TEST_CASE(
    "an instance that shows another tile keeps its template's class, and takes that tile's properties") {
    const std::string tileset = R"(<tileset firstgid="1" source="t.tsx"/>)";
    const auto objects = objectsOf(
        {{"t.tsx", R"(<tileset><tile id="0" type="Oak"/>
            <tile id="1" type="Elm"><properties><property name="age" value="9"/></properties></tile></tileset>)"},
         {"oak.tx", "<template>" + tileset + R"(<object gid="1"/></template>)"},
         {"bare.tx", "<template>" + tileset + R"(<object gid="3"/></template>)"},
         {"m.tmx", tmx(objectLayer(R"(<object template="oak.tx" gid="2"/><object template="bare.tx" gid="2"/>
            <object template="oak.tx" type="Own"/><object gid="2"/>)") +
                       tileset)}});
    CHECK(objects.at(0).className == "Oak");
    CHECK(spelled(objects.at(0).properties) == "age=9;");
    CHECK(objects.at(1).className.empty());
    CHECK(objects.at(2).className == "Own");
    CHECK(objects.at(3).className == "Elm");
}

TEST_CASE("a member that JSON gives no type takes its class's, and the document stays as it was") {
    const std::string json =
        R"({"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8,
        "tileheight": 8, "properties": [{"name": "p", "type": "class", "propertytype": "Gate", "value": {"n": "7"}}]})";
    const auto xmlOf = [](const tiled::Map& map) {
        std::ostringstream text;
        map.origin.node.print(text);
        return text.str();
    };
    const tiled::Map map =
        read("m.tmj",
             {{"m.tmj", json},
              {"g.tiled-project", fmt::format(R"({{"propertyTypes": [{}]}})", classWith("n", "property"))}})
            .front();
    CHECK(map.properties.at(0).members.at(0).type == "int");
    CHECK(xmlOf(map) == xmlOf(read("m.tmj", {{"m.tmj", json}}).front()));
}

TEST_CASE("a world's patterns are PCRE, on UTF-8") {
    for (const char* expression :
         {R"(\\A.(\\d++)_(-\\d+))", R"((?<=é)(?<x>\\d)_(?P<y>-?\\d))", R"((?i)É(\\d)_(.\\d)\\Q.TMX\\E\\z)",
          R"((?x) \\p{Ll} ([[:digit:]]) _ (-3) # a comment)"}) {
        CAPTURE(expression);
        const std::vector<tiled::Map> maps = read("w.world", worldOf(expression));
        REQUIRE(maps.size() == 1);
        CHECK((maps[0].position == Point{20, 97}));
    }
    CHECK(has(refusal("w.world", worldOf("(a)")), "two captures (it has 1)"));
    CHECK(has(refusal("w.world", worldOf("(a)(")), "parenthesis"));
    Files endless = worldOf("^(a+)+(a+)+$");
    endless[std::string(60, 'a') + "!a.tmx"] = tmx();
    CHECK(has(refusal("w.world", endless), "simplify"));
}

TEST_CASE("a world's own properties are kept apart from those of its first map") {
    const auto maps = read(
        "w.world",
        {{"w.world",
          R"({"maps": [{"fileName": "in/m.tmx"}], "properties": [{"name": "song", "type": "file", "value": "./a.ogg"}]})"},
         {"in/m.tmx",
          tmx(R"(<properties><property name="song" value="b"/><property name="wet" value="c"/></properties>)")}});
    CHECK(spelled(maps.front().properties) == "song=b;wet=c;");
    CHECK(spelled(maps.front().worldProperties.value_or(Properties())) == "song=a.ogg;");
}

TEST_CASE("what templates multiply counts toward the limits") {
    const auto refusalOf = [](const std::string& children, int copies) {
        return refusal("m.tmx", {{"t.tx", "<template><object>" + children + "</object></template>"},
                                 {"m.tmx", tmx(objectLayer(R"(<object template="t.tx"/>)", copies))}});
    };
    std::string points;
    for (int i = 0; i < 10'000; ++i)
        points += "1,1 ";
    const std::string polygon = "<polygon points=\"" + points + "\"/>";
    const std::string note =
        R"(<properties><property name="a" value=")" + std::string(1 << 20, 'a') + R"("/></properties>)";
    CHECK(refusalOf(polygon + note, 10) == "not refused");
    CHECK(has(refusalOf(polygon, 1000), "limit of 4000000 points"));
    CHECK(has(refusalOf(note, 1000), "limit of 2000000 property values"));
}
