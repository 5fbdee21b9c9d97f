// The doors between a project's maps.
#pragma once

#include "core/file_finder.hpp"
#include "lint/options.hpp"
#include "tiled/model.hpp"

#include <mutex>

namespace cellbake::lint {

/// Where an object says that it leads.
struct Door {
    const Property* map = nullptr;    ///< Null for this map.
    const Property* target = nullptr; ///< Null for no entity in particular.
};

/// Without the properties that are empty.
std::vector<Door> doorsOf(const Properties& properties, const std::vector<Link>& links);

/// What a door may call an object: its name, or without one its class, and its id.
std::array<std::string, 2> namesOf(const tiled::Object& object);

/// The maps of a project. Each is read at most once, when a door asks for it. Safe to use from any thread.
class Project {
public:
    struct Member {
        std::string name; ///< Of its place in the output.
        std::vector<Link> links;
    };

    /// Unless `isClosed`, a map that is not among `members` counts too, if its file exists.
    Project(std::map<Path, Member> members, bool isClosed, std::shared_ptr<FileFinder> finder);

    /// The file that a door of `map`, which is part of `input`, names: by its path, its name in the output
    /// or its file name, with or without the extension.
    std::optional<Path> find(const Property& name, const Path& map, const Path& input) const;

    /// A map that cannot be read is given the benefit of the doubt.
    bool hasTarget(const Path& map, const std::string& target) const;

    /// The targets of all doors that lead from another map into `map`.
    std::set<std::string> targetsIn(const Path& map) const;

private:
    struct Summary {
        std::once_flag once;
        bool isReadable = false;
        std::set<std::string> names; ///< And ids.
        std::vector<std::pair<Path, std::string>> targetsElsewhere;
    };

    const Summary& summaryOf(const Path& input) const;
    bool holds(const Path& file) const;

    std::map<Path, Member> members_;
    std::multimap<std::string, Path> byFoldedName_;
    bool isClosed_;
    std::shared_ptr<FileFinder> finder_;
    mutable std::mutex mutex_;
    mutable std::map<Path, Summary> summaries_;
    mutable std::once_flag targetsOnce_;
    mutable std::map<Path, std::set<std::string>> targets_;
};

} // namespace cellbake::lint
