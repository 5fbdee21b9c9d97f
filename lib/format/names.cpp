#include "format/names.hpp"

#include <fmt/format.h>

#include <charconv>

namespace cellbake {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix))
        return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// Takes only what `fmt` would write: no leading zero and no "-0".
bool take(std::string_view& text, int& number) {
    std::from_chars(text.data(), text.data() + text.size(), number);
    const fmt::format_int digits(number);
    return take(text, {digits.data(), digits.size()});
}

/// "down" and "high", then "down2" and so on; "plane1" and so on for layers that stand alone.
bool isPlaneName(std::string_view name) {
    int number = 0;
    return name == "down" || name == "high" ||
           ((take(name, "down") || take(name, "high") || take(name, "plane")) && take(name, number) &&
            number > 0 && name.empty());
}

std::optional<FileName> planeFile(FileKind kind, Cell cell, std::string_view rest,
                                  std::string_view extension) {
    if (!rest.ends_with(extension))
        return std::nullopt;
    rest.remove_suffix(extension.size());
    return isPlaneName(rest) ? std::optional(FileName{kind, cell, std::string(rest)}) : std::nullopt;
}

} // namespace

Stage stageOf(FileKind kind) {
    switch (kind) {
    case FileKind::picture:
    case FileKind::repeating:
        return Stage::compose;
    case FileKind::animations:
    case FileKind::atlas:
        return Stage::anim;
    case FileKind::objects:
    case FileKind::spriteAtlas:
    case FileKind::stock:
    case FileKind::stockAtlas:
    case FileKind::liveChunk:
    case FileKind::allWalls:
        return Stage::objxml;
    default:
        return Stage::slice;
    }
}

std::string cellName(Cell cell) {
    return fmt::format("{}-{}", cell.column, cell.row);
}

std::string pictureName(Cell cell, std::string_view plane) {
    return fmt::format("{}_{}.png", cellName(cell), plane);
}

std::string animationsName(Cell cell, std::string_view plane) {
    return fmt::format("{}_{}.anim", cellName(cell), plane);
}

std::string objectsName(Cell cell) {
    return cellName(cell) + ".objXml";
}

std::string atlasName(FileKind kind, Size frame, int page) {
    return fmt::format("{}-{}x{}-{}.png",
                       kind == FileKind::atlas        ? "atlas"
                       : kind == FileKind::stockAtlas ? "livetiles"
                                                      : "sprites",
                       frame.width, frame.height, page);
}

std::string stockName(int stock) {
    return fmt::format("live-{}.tiles", stock);
}

std::string liveChunkName(Cell chunk, int liveLayer) {
    return fmt::format("{}_live{}.places", cellName(chunk), liveLayer);
}

std::string repeatingName(std::string_view plane) {
    return fmt::format("repeat-{}.png", plane);
}

std::string blocksName(Cell cell, std::string_view plane) {
    return fmt::format("{}_{}.blocks", cellName(cell), plane);
}

std::string pageName(std::size_t page) {
    return fmt::format("page-{}.png", page);
}

std::string bundleName(int bundle) {
    return fmt::format("{}.bin", bundle);
}

std::string tiledMapName(Cell cell) {
    return cellName(cell) + ".tmx";
}

std::string tiledTilesetName(int number) {
    return fmt::format("cells-{}.tsx", number);
}

bool isSafeName(std::string_view name) {
    return name.find_first_not_of('.') != std::string_view::npos &&
           std::none_of(name.begin(), name.end(),
                        [](unsigned char c) { return c < ' ' || c == '/' || c == '\\' || c == ':'; });
}

std::optional<FileName> parseFileName(std::string_view name) {
    if (name == allWallsName)
        return FileName{FileKind::allWalls};
    if (name == tiledWorldName)
        return FileName{FileKind::tiledWorld};
    if (int number = 0; take(name, "cells-"))
        return take(name, number) && name == ".tsx" ? std::optional(FileName{FileKind::tiledTileset})
                                                    : std::nullopt;
    if (take(name, "repeat-"))
        return planeFile(FileKind::repeating, {}, name, ".png");
    if (int number = 0; take(name, "live-"))
        return take(name, number) && name == ".tiles"
                   ? std::optional(FileName{FileKind::stock, {}, {}, number})
                   : std::nullopt;
    for (const auto& [prefix, kind] : {std::pair{"atlas-", FileKind::atlas},
                                       {"sprites-", FileKind::spriteAtlas},
                                       {"livetiles-", FileKind::stockAtlas}})
        if (int number = 0; take(name, prefix))
            return take(name, number) && take(name, "x") && take(name, number) && take(name, "-") &&
                           take(name, number) && name == ".png"
                       ? std::optional(FileName{kind})
                       : std::nullopt;
    Cell cell;
    if (!take(name, cell.column) || !take(name, "-") || !take(name, cell.row))
        return std::nullopt;
    if (name == ".objXml" || name == ".tmx")
        return FileName{name == ".tmx" ? FileKind::tiledMap : FileKind::objects, cell};
    if (!take(name, "_"))
        return std::nullopt;
    if (int layer = 0; take(name, "live"))
        return take(name, layer) && name == ".places"
                   ? std::optional(FileName{FileKind::liveChunk, cell, {}, layer})
                   : std::nullopt;
    return name.ends_with(".png") ? planeFile(FileKind::picture, cell, name, ".png")
                                  : planeFile(FileKind::animations, cell, name, ".anim");
}

FileName parseListedName(std::string_view name) {
    if (auto known = parseFileName(name))
        return std::move(*known);
    const FileName unknown{FileKind::unknown};
    if (int number = 0; take(name, "page-"))
        return take(name, number) && name == ".png" ? FileName{FileKind::page} : unknown;
    Cell cell;
    const bool hasCell =
        take(name, cell.column) && take(name, "-") && take(name, cell.row) && take(name, "_");
    return hasCell ? planeFile(FileKind::blocks, cell, name, ".blocks").value_or(unknown) : unknown;
}

} // namespace cellbake
