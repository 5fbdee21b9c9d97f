#include "core/error.hpp"
#include "image/blend.hpp"
#include "image/decode.hpp"
#include "image/deflate.hpp"
#include "image/fast_deflate.hpp"
#include "image/png_layout.hpp"
#include "image/png_writer.hpp"
#include "image/recolour.hpp"
#include "support/dice.hpp"

#include <doctest/doctest.h>
#include <stb_image.h>

#include <cstring>

using namespace cellbake;

namespace {

Image randomImage(Dice& dice, int colourCount, bool opaque) {
    std::vector<Pixel> colours(colourCount);
    for (Pixel& colour : colours)
        colour = rgba(dice.whole(0, 255), dice.whole(0, 255), dice.whole(0, 255),
                      opaque ? 255 : dice.whole(0, 255));
    Image image({dice.whole(1, 70), dice.whole(1, 50)});
    Pixel colour = colours[0];
    for (Pixel& pixel : image.values)
        pixel = colour = dice.whole(0, 2) == 0 ? colour : colours.at(dice.whole(0, colourCount - 1));
    return image;
}

Image decodedByStb(const std::string& png) {
    Size size;
    stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), int(png.size()),
                                            &size.width, &size.height, nullptr, 4);
    REQUIRE(pixels != nullptr);
    Image image(size);
    std::memcpy(image.values.data(), pixels, size.area() * sizeof(Pixel));
    stbi_image_free(pixels);
    return image;
}

} // namespace

TEST_CASE("every PNG that we write is lossless, by our reader and by stb_image") {
    Dice dice(5);
    for (const int colours : {1, 2, 3, 4, 5, 16, 17, 256, 257, 3000}) {
        for (int round = 0; round < 12; ++round) {
            const Image image = randomImage(dice, colours, round % 2 == 0);
            const std::string png = encodePng(image, Compression(round % 3));
            REQUIRE((decodedByStb(png) == image));
            REQUIRE((decodeImage(png, "test.png") == image));
        }
    }
}

TEST_CASE("a cell of many-coloured tiles that repeat downward is interlaced, and so under half as large") {
    Dice dice(8);
    Image image({352, 288});
    for (std::size_t i = 0; i < image.values.size(); ++i)
        image.values[i] =
            i < std::size_t(352) * 32 ? dice.bits() | rgba(0, 0, 0) : image.values[i - std::size_t(352) * 32];
    const std::string png = encodePng(image, Compression::standard);
    CHECK(png.size() < image.values.size() * 3 / 2);
    CHECK((decodedByStb(png) == image));
    CHECK((decodeImage(png, "test.png") == image));
}

TEST_CASE("indices are copied through a table at any width and palette size") {
    Dice dice(9);
    for (int round = 0; round < 300; ++round) {
        IndexTable table;
        table.end = dice.whole(1, 256);
        table.first = dice.whole(0, table.end);
        for (std::uint8_t& index : table.indexOf)
            index = std::uint8_t(dice.bits());
        Raster<std::uint8_t> source({70, 4}), target({80, 5}, 7), wanted = target;
        for (std::uint8_t& index : source.values)
            index = std::uint8_t(dice.whole(0, table.end - 1));
        const Rect from = Rect::at({3, 1}, {dice.whole(1, 67), 3});
        for (int y = from.top; y < from.bottom; ++y)
            for (int x = from.left; x < from.right; ++x)
                if (source.at(x, y) >= table.first)
                    wanted.at(x + 2, y + 1) = table.indexOf.at(source.at(x, y));
        copyIndices(target, {5, 2}, source, from, table);
        REQUIRE((target == wanted));
    }
}

TEST_CASE("our reader undoes any mix of PNG's filters, in noise and in flat colour") {
    Dice dice(6);
    for (int round = 0; round < 600; ++round) {
        CAPTURE(round);
        const Size size{dice.whole(1, 90), dice.whole(1, 14)};
        const int channels = 1 + round % 4, rarity = std::array{1, 30, 1000}[round / 4 % 3];
        std::vector<std::uint8_t> rows;
        for (int y = 0; y < size.height; ++y) {
            rows.push_back(std::uint8_t(std::min<int>(dice.whole(0, 6), png::paeth)));
            for (int i = 0; i < size.width * channels; ++i)
                rows.push_back(std::uint8_t(
                    (y == 0 && i < channels) || dice.whole(1, rarity) == 1 ? dice.whole(0, 255) : 0));
        }
        std::string header, file(png::signature);
        png::appendBigEndian(header, size.width);
        png::appendBigEndian(header, size.height);
        header += {8, std::array<char, 4>{0, 4, 2, 6}[channels - 1], 0, 0, 0};
        png::appendChunk(file, "IHDR", header);
        png::appendChunk(file, "IDAT", deflate(rows, Effort::quick));
        png::appendChunk(file, "IEND", {});
        const Image wanted = decodedByStb(file);
        REQUIRE((decodeImage(file, "test.png") == wanted));

        const Rect needed{0, 0, dice.whole(1, size.width), dice.whole(1, size.height)};
        const Image part = decodeImage(file, "test.png", {&needed, 1});
        for (int y = 0; y < needed.bottom; ++y)
            REQUIRE(std::equal(part.row(y), part.row(y) + needed.right, wanted.row(y)));
    }
}

TEST_CASE("a PNG cut at any length, or with any byte changed, is refused") {
    Dice dice(7);
    const std::string png = encodePng(randomImage(dice, 5, true), Compression::standard);
    for (std::size_t i = 0; i < png.size(); ++i) {
        CAPTURE(i);
        std::string changed = png;
        changed[i] ^= 1;
        REQUIRE_THROWS_AS(decodeImage(png.substr(0, i), "test.png"), Error);
        REQUIRE_THROWS_AS(decodeImage(changed, "test.png"), Error);
    }
}

TEST_CASE("a faded layer in add mode is clamped before it is faded") {
    const Pixel backdrop = rgba(201, 20, 255), glow = shaded(rgba(200, 200, 200), white, 0.5);
    CHECK(blend(glow, backdrop, BlendMode::add, 0.5) == rgba(228, 120, 255));
    CHECK(blend(rgba(200, 200, 200, 127), backdrop, BlendMode::add) == rgba(255, 120, 255));
}

TEST_CASE("the fast deflate restores noise, runs and repeats of every length and distance") {
    Dice dice(11);
    for (int round = 0; round < 200; ++round) {
        std::vector<std::uint8_t> bytes(1);
        const int longest = round % 20 == 0 ? 200'000 : 1 << dice.whole(2, 12), colours = dice.whole(0, 255);
        for (int piece = round % 20 == 1 ? 600 : dice.whole(0, 12); piece > 0; --piece) {
            const bool repeats = dice.whole(0, 1) == 1;
            const int distance = std::min(int(bytes.size()), dice.whole(0, 1) + (1 << dice.whole(0, 15)));
            for (int left = dice.whole(1, longest); left > 0; --left)
                bytes.push_back(repeats ? bytes[bytes.size() - distance]
                                        : std::uint8_t(dice.whole(0, colours)));
        }
        bytes.shrink_to_fit(); // So that a sanitizer sees a read past the end.
        std::string packed;
        appendFastDeflate(packed, bytes);
        packed += "....";
        std::vector<std::uint8_t> out(bytes.size());
        REQUIRE(stbi_zlib_decode_noheader_buffer(reinterpret_cast<char*>(out.data()), int(out.size()),
                                                 packed.data(), int(packed.size())) == int(out.size()));
        REQUIRE(out == bytes);
    }
}

TEST_CASE("Huffman codes are complete and within their limit, however uneven the counts") {
    for (const int used : {0, 1, 2, 19, 30}) {
        std::vector<std::uint32_t> counts(30);
        for (int i = 0; i < used; ++i) // Fibonacci's numbers make the deepest tree.
            counts[i] = i < 2 ? 1 : counts[i - 1] + counts[i - 2];
        for (const std::uint32_t longest : {7, 15}) {
            std::uint32_t room = 1 << longest;
            for (const HuffmanCode code : huffmanCodes(counts, longest)) {
                REQUIRE(code.length <= longest);
                room -= code.length > 0 ? 1 << (longest - code.length) : 0;
            }
            CHECK(room == 0);
        }
    }
}

TEST_CASE("every effort packs losslessly, with and without the zlib wrapper") {
    Dice dice(10);
    for (const Effort effort : {Effort::quickest, Effort::quick, Effort::greatest}) {
        for (const int size : {0, 1, 2, 5000}) {
            std::vector<std::uint8_t> bytes(size);
            for (std::uint8_t& byte : bytes)
                byte = std::uint8_t(dice.whole(0, 3));
            const auto check = [&](const std::string& packed, auto unpack) {
                std::vector<std::uint8_t> out(size + 1);
                REQUIRE(unpack(reinterpret_cast<char*>(out.data()), size + 1, packed.data(),
                               int(packed.size())) == size);
                CHECK(std::equal(bytes.begin(), bytes.end(), out.begin()));
            };
            check(deflate(bytes, effort), stbi_zlib_decode_buffer);
            // stb_image reads a little ahead, where a zlib stream has its checksum.
            check(rawDeflate(bytes, effort) + "....", stbi_zlib_decode_noheader_buffer);
        }
    }
}

TEST_CASE("tint and opacity give the values that Tiled gives") {
    CHECK(shaded(rgba(0, 0, 0, 128), rgba(255, 0, 0), 1) == rgba(127, 0, 0, 128));
    CHECK(alphaOf(shaded(white, white, 0.5)) == 127);
    CHECK(alphaOf(shaded(white, white, 0.1)) == 24);
    CHECK(alphaOf(over(rgba(9, 9, 9, 127), rgba(9, 9, 9, 127))) == 191);
}
