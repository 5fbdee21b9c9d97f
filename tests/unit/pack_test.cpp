#include "output/zip_writer.hpp"
#include "support/scratch.hpp"
#include "support/small_pack.hpp"

#include <doctest/doctest.h>

using namespace cellbake;

TEST_CASE("a pack of any shorter length is refused as cut short") {
    const std::string pack = smallPack();
    REQUIRE(openPack(pack).manifest().blocks);
    for (std::size_t length = 0; length < pack.size(); ++length) {
        CHECK_THROWS_WITH_AS(openPack(pack.substr(0, length)),
                             "m.cellpack: the pack is damaged (it is cut short); run `cellbake build` again",
                             Error);
        CHECK(looksLikePack(pack.substr(0, length)));
    }
}

TEST_CASE("a changed byte of a pack is refused or changes nothing, and always breaks the seal") {
    const std::string pack = smallPack();
    const Hash whole = readEveryCell(openPack(pack));
    REQUIRE(sealOf(pack));
    for (std::size_t at = 0; at < pack.size(); ++at) {
        std::string damaged = pack;
        damaged[at] = char(damaged[at] ^ 1 << at % 8);
        CHECK(!sealOf(damaged));
        std::optional<Hash> found;
        try {
            found = readEveryCell(openPack(damaged));
        } catch (const Error& error) {
            CHECK(error.file.starts_with("m.cellpack"));
        }
        CHECK(found.value_or(whole) == whole);
    }
}

TEST_CASE("a game goes on reading the pack that it opened when that is replaced") {
    const Scratch scratch;
    const Path path = scratch.path() / "m.cellpack";
    writeFile(path, smallPack());
    const loader::BakedMap map(path);
    replaceFile(path, "something else");
    CHECK(readEveryCell(map) == readEveryCell(openPack(smallPack())));
}

TEST_CASE("opening a pack reads its manifest, and a cell only the bundles that it needs") {
    struct Counting : loader::ZipSource {
        using ZipSource::ZipSource;
        std::string read(const std::string& name) const override {
            return ZipSource::read(names.emplace_back(name));
        }
        mutable std::vector<std::string> names;
    };
    const auto source =
        std::make_shared<Counting>(std::make_unique<std::istringstream>(smallPack()), "m.cellpack");
    const loader::BakedMap map(source);
    CHECK(source->names == std::vector<std::string>{"manifest.json"});
    for (const int column : {0, 1, 2})
        CHECK(map.readPicture({0, {column, 0}}));
    CHECK(source->names == std::vector<std::string>{"manifest.json", "1.bin", "0.bin"});
}
