// What cellbake needs to know of a Flutter project.
#pragma once

#include "core/files.hpp"

#include <set>
#include <vector>

namespace cellbake {

inline constexpr const char* pubspecName = "pubspec.yaml";

struct Pubspec {
    /// Where a key is written.
    struct Key {
        int line;
        int innerIndent; ///< Of the keys or items under it.
        bool isInline;   ///< It has them in brackets.
    };

    std::set<std::string> dependencies;
    std::set<std::string> assets; ///< Without `./`. A folder ends in a slash.
    std::optional<Key> flutterKey, assetsKey;

    bool usesFlame() const;
    /// Dart's servers and workspaces have such a file too.
    bool isFlutter() const { return flutterKey || dependencies.contains("flutter") || usesFlame(); }

    /// The lines that tell a user how to add these folders to the `file`, so that pub still reads it.
    std::vector<std::string> adviceToList(const std::set<std::string>& folders,
                                          const std::string& file) const;
};

/// Of the pubspec.yaml in `folder`. Throws an Error when it is not YAML.
Pubspec readPubspec(const Path& folder);

/// The nearest folder, from `start` up, that holds a pubspec.yaml, if that is a Flutter project's.
std::optional<Path> findFlutterRoot(const Path& start);

/// False too when the pubspec.yaml is broken, which is no reason to stop a bake.
bool isInFlameGame(const Path& path);

} // namespace cellbake
