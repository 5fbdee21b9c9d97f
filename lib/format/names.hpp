// The names of the files in a baked folder. cellbake touches no others.
#pragma once

#include "core/grid.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace cellbake {

inline constexpr const char* manifestName = "manifest.json";
inline constexpr std::string_view packExtension = ".cellpack";
inline constexpr std::string_view tiledWorldName = "cells.world";
inline constexpr const char* allWallsName = "all.walls";

enum class Stage { slice, compose, anim, objxml };
inline constexpr std::array<std::string_view, 4> stageNames{"slice", "compose", "anim", "objxml"};

enum class FileKind {
    picture,      ///< 3-4_down.png
    animations,   ///< 3-4_down.anim
    objects,      ///< 3-4.objXml
    atlas,        ///< atlas-32x32-0.png
    spriteAtlas,  ///< sprites-32x32-0.png
    allWalls,     ///< all.walls
    stock,        ///< live-0.tiles
    stockAtlas,   ///< livetiles-32x32-0.png
    liveChunk,    ///< 3-4_live0.places
    repeating,    ///< repeat-plane1.png
    tiledMap,     ///< 3-4.tmx
    tiledWorld,   ///< cells.world
    tiledTileset, ///< cells-1.tsx
    blocks,       ///< 3-4_down.blocks, in a pack
    page,         ///< page-0.png, in a pack
    unknown,      ///< Listed by a later version.
};

/// The stage that writes files of this kind.
Stage stageOf(FileKind kind);

/// "3-4", or "-1--2"
std::string cellName(Cell cell);
std::string pictureName(Cell cell, std::string_view plane);
std::string animationsName(Cell cell, std::string_view plane);
std::string objectsName(Cell cell);
std::string atlasName(FileKind kind, Size frame, int page);
std::string stockName(int stock);
std::string liveChunkName(Cell chunk, int liveLayer);
std::string repeatingName(std::string_view plane);
std::string blocksName(Cell cell, std::string_view plane);
std::string pageName(std::size_t page);
std::string bundleName(int bundle);
std::string tiledMapName(Cell cell);
std::string tiledTilesetName(int number);

/// A plain name, which cannot lead out of its folder on any system.
bool isSafeName(std::string_view name);

struct FileName {
    FileKind kind;
    Cell cell{};         ///< For the kinds that belong to a cell.
    std::string plane{}; ///< For the kinds that belong to a plane.
    int number = 0;      ///< Of a stock, or of a chunk's live layer.

    bool isAtlas() const {
        return kind == FileKind::atlas || kind == FileKind::spriteAtlas || kind == FileKind::stockAtlas;
    }
    bool hasCell() const {
        return kind == FileKind::picture || kind == FileKind::animations || kind == FileKind::objects ||
               kind == FileKind::tiledMap || kind == FileKind::blocks;
    }
};

/// Nothing for the manifest, and for a name that cellbake never writes.
std::optional<FileName> parseFileName(std::string_view name);

/// Parses a name that a manifest lists. Unlike `parseFileName`, it also knows the names that only packs have.
/// In a folder, a file of such a name belongs to the user.
FileName parseListedName(std::string_view name);

/// Whether this is a name of cellbake's that a game would load. Names of split maps do not count, since users
/// call their own maps 1-1.tmx too.
inline bool isGameFile(std::string_view name) {
    const auto parsed = parseFileName(name);
    return parsed && stageOf(parsed->kind) != Stage::slice;
}

} // namespace cellbake
