// Reads the doors that a project declares, and finds the maps that they name.
#pragma once

#include "core/file_tree.hpp"
#include "lint/source.hpp"

namespace cellbake::lint {

/// A place in a map. With neither a target nor a point, the door does not say where it lands.
struct Landing {
    Path map;
    std::string target{}; ///< The name or id of an object.
    std::optional<std::pair<double, double>> point{};
    bool isInTiles = false;

    bool isStated() const { return !target.empty() || point; }
    bool operator<(const Landing& other) const {
        return std::tie(target, point, isInTiles, map) <
               std::tie(other.target, other.point, other.isInTiles, other.map);
    }
};

struct Door {
    Property property;     ///< The one that makes it a door.
    std::string mapName{}; ///< As written. Empty for a teleport.
    Landing landing{};     ///< Its map is the door's own, until `mapName` is looked up.
    std::string misfit{};  ///< The pattern that the property should fit, and does not.
};

std::vector<Door> doorsOf(const Source& source, const Options& options);

/// The maps of a project, by the names that a door may call them.
class MapNames {
public:
    /// Unless `isClosed`, a map that was not added counts too, if its file exists.
    MapNames(bool isClosed, FileFinder& finder) : isClosed_(isClosed), finder_(finder) {}

    void add(const Path& file, const std::string& nameInOutput = {});

    /// Where `door`, which is part of `input`, leads. Nothing if it names no map of the project.
    std::optional<Landing> landingOf(const Door& door, const Path& input) const;

private:
    std::optional<Path> find(const std::string& name, const Path& folder, bool isExact) const;

    bool isClosed_;
    FileFinder& finder_;
    std::set<Path> files_;
    std::multimap<std::string, Path> byFoldedName_;
};

} // namespace cellbake::lint
