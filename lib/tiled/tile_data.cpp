#include "tiled/tile_data.hpp"

#include "core/buffer.hpp"
#include "core/inflate.hpp"
#include "core/text.hpp"
#include "tiled/values.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <cstring>

namespace cellbake::tiled {
namespace {

pugi::xml_node dataOf(const TileChunk& chunk) {
    const pugi::xml_node node = chunk.origin.node;
    return std::string_view(node.name()) == "chunk" ? node.parent() : node;
}

std::string about(const TileChunk& chunk, const std::string& message) {
    return fmt::format("layer \"{}\": {}", dataOf(chunk).parent().attribute("name").value(), message);
}

[[noreturn]] void failCount(const TileChunk& chunk, std::size_t found) {
    chunk.origin.fail(about(chunk, fmt::format("has {}, but its size of {}x{} needs {}; restore the file",
                                               counted(found, "tile"), chunk.area.width(),
                                               chunk.area.height(), chunk.area.size().area())));
}

/// Keeps at most one tile more than the limit, which is enough to have the map refused.
void add(TileChunk& chunk, std::size_t index, std::uint32_t gid) {
    if ((gid & idMask) != 0 && std::ssize(chunk.tiles) <= limits::placedTiles)
        chunk.tiles.push_back({std::uint32_t(index), gid});
}

void decodeCsv(TileChunk& chunk, std::string_view text) {
    const std::size_t wanted = chunk.area.size().area();
    if (text.size() + 1 < 2 * wanted)
        failCount(chunk, trimmed(text).empty() ? 0 : std::count(text.begin(), text.end(), ',') + 1);
    // The text ends with a NUL, which stops every loop here.
    const char *at = text.data(), *const end = at + text.size();
    std::size_t count = 0;
    for (;; ++count) {
        for (; end - at >= 8 && std::memcmp(at, "0,0,0,0,", 8) == 0; at += 8)
            count += 4;
        while (isSpace(*at))
            ++at;
        if (at == end)
            break;
        const char* const first = at;
        std::uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; ++at)
            gid = gid * 10 + std::uint64_t(*at - '0');
        const bool isNumber = at != first && gid <= UINT32_MAX;
        while (isSpace(*at))
            ++at;
        if (!isNumber || (at != end && *at++ != ','))
            failAtTile(chunk, count,
                       fmt::format("\"{:.20}\" is not a tile number",
                                   std::string_view(first, std::strcspn(first, ",\r\n"))));
        if (count < wanted)
            add(chunk, count, std::uint32_t(gid));
    }
    if (count != wanted)
        failCount(chunk, count);
}

void decodeElements(TileChunk& chunk) {
    std::size_t count = 0;
    for (const pugi::xml_node tile : chunk.origin.node.children("tile")) {
        add(chunk, count++, readGid(*chunk.origin.file, tile));
    }
    if (count != chunk.area.size().area())
        failCount(chunk, count);
}

/// Never writes past `capacity`, however much the data would unpack to. Nothing on failure.
std::optional<std::size_t> unpack(std::string_view method, std::string_view bytes, void* out,
                                  std::size_t capacity) {
    if (method == "zstd") {
        const std::size_t size = ZSTD_decompress(out, capacity, bytes.data(), bytes.size());
        return ZSTD_isError(size) ? std::nullopt : std::optional(size);
    }
    return inflate(bytes, out, capacity); // Tiled takes either header under either name.
}

void decodeBinary(TileChunk& chunk, std::string_view text, std::string_view compression) {
    const auto bytes = decodeBase64(text);
    if (!bytes)
        chunk.origin.fail(about(chunk, "its tiles are not valid base64; restore the file"));
    if (!compression.empty() && compression != "zlib" && compression != "gzip" && compression != "zstd")
        chunk.origin.fail(about(chunk, fmt::format("unknown compression \"{}\"", compression)));
    const std::size_t wanted = chunk.area.size().area() * sizeof(std::uint32_t);
    Buffer<char> unpacked(compression.empty() ? 0 : wanted);
    const auto size =
        compression.empty() ? bytes->size() : unpack(compression, *bytes, unpacked.data(), wanted);
    if (!size)
        chunk.origin.fail(about(
            chunk, fmt::format("its {} data is damaged, or holds more than {}x{} tiles; restore the file",
                               compression, chunk.area.width(), chunk.area.height())));
    if (*size != wanted)
        failCount(chunk, *size / sizeof(std::uint32_t));
    const char* gids = compression.empty() ? bytes->data() : unpacked.data();
    for (std::size_t i = 0; i < wanted / sizeof(std::uint32_t); ++i) {
        std::uint32_t gid = 0;
        std::memcpy(&gid, gids + i * sizeof gid, sizeof gid);
        add(chunk, i, gid);
    }
}

} // namespace

void decodeTiles(TileChunk& chunk) {
    const pugi::xml_node data = dataOf(chunk);
    const std::string_view encoding = data.attribute("encoding").value();
    if (encoding.empty())
        decodeElements(chunk);
    else if (encoding == "csv")
        decodeCsv(chunk, chunk.origin.node.text().get());
    else if (encoding == "base64")
        decodeBinary(chunk, chunk.origin.node.text().get(), data.attribute("compression").value());
    else
        chunk.origin.fail(about(chunk, fmt::format("unknown encoding \"{}\"", encoding)));
}

void failAtTile(const TileChunk& chunk, std::size_t index, const std::string& message) {
    const SourceXml& file = *chunk.origin.file;
    int line = file.lineOf(chunk.origin.node);
    if (std::string_view(dataOf(chunk).attribute("encoding").value()) == "csv") {
        const std::string_view text = chunk.origin.node.text().get();
        std::size_t offset = 0;
        for (std::size_t i = 0; i < index; ++i)
            offset = text.find(',', offset) + 1;
        line += lineAt(text, text.find_first_not_of(" \t\r\n", offset)) - 1;
    }
    const Point tile = chunk.positionOf(std::uint32_t(index));
    throw Error(file.name(), line, about(chunk, fmt::format("tile {},{}: {}", tile.x, tile.y, message)));
}

} // namespace cellbake::tiled
