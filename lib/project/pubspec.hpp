// What cellbake needs to know of a Flutter project.
#pragma once

#include "core/files.hpp"

#include <set>

namespace cellbake {

inline constexpr const char* pubspecName = "pubspec.yaml";

struct Pubspec {
    bool isFlutter = false; ///< Dart's servers and workspaces have such a file too.
    bool usesFlame = false;
    std::set<std::string> assets; ///< With the items of any other list.
};

/// Of the pubspec.yaml in `folder`.
Pubspec readPubspec(const Path& folder);

/// The nearest folder, from `start` up, that holds a pubspec.yaml, if that is a Flutter project's.
std::optional<Path> findFlutterRoot(const Path& start);

bool isInFlameGame(const Path& path);

} // namespace cellbake
