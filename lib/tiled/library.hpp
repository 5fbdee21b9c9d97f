#pragma once

#include "tiled/properties.hpp"

#include <mutex>

namespace cellbake::tiled {

/// Reads what maps share (tilesets, templates, objects and classes). Each file is read only once.
class Library {
public:
    /// File properties are made relative to `base`.
    Library(const std::optional<Path>& project, const Path& base, InputFiles& files, Notes& notes,
            Budgets& budgets)
        : files_(files), budgets_(budgets), properties_(project, base, files, notes, budgets) {}

    PropertyReader& properties() { return properties_; }

    /// The `tileset` children of a map or a template.
    TilesetTable readTilesets(const Document& document);

    /// With its template, its tile and its class applied. Several threads may call this at once.
    Object readObject(const Document& document, pugi::xml_node node, const TilesetTable& tilesets);

private:
    std::shared_ptr<const Tileset> openTileset(const Document& referrer, pugi::xml_node reference);
    Tileset readTileset(const Document& document, pugi::xml_node node);
    Tile readTile(const Document& document, pugi::xml_node node);

    struct Template {
        Object
            object; ///< Without its properties, so that an instance copies only those that it does not set.
        Properties properties;
    };

    const Template& openTemplate(const Document& referrer, pugi::xml_node instance);
    /// With its template applied, but without the properties of its tile and its class.
    Object readOwnFields(const Document& document, pugi::xml_node node, const TilesetTable& tilesets);

    /// Counts an object that is kept toward the limits of the map.
    void count(const Object& object) const;

    /// Notes that `path` is being read, and throws when files include each other in a ring or too deeply.
    void enter(const Path& path, const Origin& reference);

    InputFiles& files_;
    Budgets& budgets_;
    PropertyReader properties_;
    std::map<Path, std::shared_ptr<const Tileset>> tilesets_;
    std::map<Path, Template> templates_;
    std::set<Path> beingRead_;
    std::recursive_mutex mutex_;
    std::exception_ptr failure_;
};

} // namespace cellbake::tiled
