#include "project/pubspec.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <sstream>

namespace cellbake {
namespace {

std::string_view unquoted(std::string_view text) {
    const bool isQuoted = text.size() > 1 && (text.front() == '"' || text.front() == '\'');
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<Path> findDartRoot(const Path& start) {
    for (const Path& folder : selfAndParents(start))
        if (std::error_code ignored; exists(folder / pubspecName, ignored))
            return folder;
    return std::nullopt;
}

} // namespace

Pubspec readPubspec(const Path& folder) {
    Pubspec pubspec;
    std::string text = readFileIfPossible(folder / pubspecName).value_or("");
    std::replace(text.begin(), text.end(), '\r', '\n');
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::string_view words = trimmed(std::string_view(line).substr(0, line.find(" #")));
        const std::string_view key = words.substr(0, words.find(':'));
        if (words.starts_with("- "))
            pubspec.assets.emplace(unquoted(trimmed(words.substr(2))));
        pubspec.usesFlame |= key == "flame" || key.starts_with("flame_") || key == "bonfire";
        pubspec.isFlutter |= key == "flutter" || pubspec.usesFlame;
    }
    return pubspec;
}

std::optional<Path> findFlutterRoot(const Path& start) {
    const auto root = findDartRoot(start);
    return root && readPubspec(*root).isFlutter ? root : std::nullopt;
}

bool isInFlameGame(const Path& path) {
    const auto root = findDartRoot(path);
    return root && readPubspec(*root).usesFlame;
}

} // namespace cellbake
