#include "project/path_pattern.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>
#include <bitset>

namespace cellbake {
namespace {

constexpr std::size_t mostNames = 63;

} // namespace

PathPattern::PathPattern(const Path& pattern) {
    for (const Path& part : absolutePath(pattern)) {
        std::error_code ignored;
        const std::string name = utf8(part);
        if (names_.empty() && (name.find_first_of("*?") == std::string::npos ||
                               std::filesystem::exists(base_ / part, ignored))) {
            base_ /= part;
            continue;
        }
        Name& added = names_.emplace_back(Name{folded(name), {}});
        for (const std::string& run : splitAt(added.glob, '*'))
            for (const std::string& text : splitAt(run, '?'))
                if (text.size() > added.longestText.size())
                    added.longestText = text;
    }
    if (names_.size() > mostNames)
        throw Error(displayName(pattern),
                    "a glob may have at most " + std::to_string(mostNames) + " folders");
}

bool PathPattern::spellsExtensionOf(const Path& file) const {
    return hasWildcard() && names_.back().glob.ends_with(folded(utf8(file.extension())));
}

PathPattern::Match PathPattern::match(std::span<const std::string> names) const {
    // How many of the pattern's names the path has matched so far. With ** there are several possibilities.
    std::bitset<mostNames + 1> positions = 1;
    for (auto name = names.begin(); positions.any(); ++name) {
        std::bitset<mostNames + 1> next;
        for (std::size_t at = 0; at < names_.size(); ++at) {
            const auto& [glob, longestText] = names_[at];
            if (!positions[at])
                continue;
            if (glob == "**")
                positions[at + 1] = next[at] = true; // This loop comes to the next one yet.
            else if (name != names.end() && name->find(longestText) != std::string::npos &&
                     matchesGlob(glob, *name))
                next[at + 1] = true;
        }
        if (positions[names_.size()])
            return Match::covered;
        if (name == names.end())
            return Match::maybeBelow;
        positions = next;
    }
    return Match::none;
}

PathPatterns::PathPatterns(const std::vector<Path>& patterns) : patterns_(patterns.begin(), patterns.end()) {
    for (std::size_t i = 0; i < patterns_.size(); ++i)
        byFoldedBase_[folded(utf8(patterns_[i].base()))].push_back(i);
}

template <class Visit>
bool PathPatterns::anyMatch(const Path& path, const Visit& visit) const {
    if (patterns_.empty())
        return false;
    std::vector<std::string> names; // From `base` down to the path.
    for (const Path& base : selfAndParents(path)) {
        if (const auto found = byFoldedBase_.find(folded(utf8(base))); found != byFoldedBase_.end())
            for (const std::size_t position : found->second)
                if (visit(position, patterns_[position].match(names)))
                    return true;
        names.insert(names.begin(), folded(utf8(base.filename())));
    }
    return false;
}

bool PathPatterns::leadsInto(const Path& folder) const {
    return anyMatch(folder,
                    [](std::size_t, PathPattern::Match match) { return match != PathPattern::Match::none; });
}

std::vector<std::size_t> PathPatterns::covering(const Path& path) const {
    std::vector<std::size_t> found;
    anyMatch(path, [&](std::size_t position, PathPattern::Match match) {
        if (match == PathPattern::Match::covered)
            found.push_back(position);
        return false;
    });
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace cellbake
