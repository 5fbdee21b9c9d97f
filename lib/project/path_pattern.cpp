#include "project/path_pattern.hpp"

#include "core/unicode.hpp"

#include <algorithm>
#include <set>

namespace cellbake {

PathPattern::PathPattern(const Path& pattern) {
    for (const Path& part : absolutePath(pattern)) {
        std::error_code ignored;
        const std::string name = utf8(part);
        if (names_.empty() &&
            (name.find_first_of("*?") == std::string::npos || std::filesystem::exists(base_ / part, ignored)))
            base_ /= part;
        else
            names_.push_back(name);
    }
}

bool PathPattern::spellsExtensionOf(const Path& file) const {
    return hasWildcard() && folded(names_.back()).ends_with(folded(utf8(file.extension())));
}

PathPattern::Match PathPattern::match(const Path& path) const {
    // How many of the pattern's names the path has matched so far. With ** there are several possibilities.
    std::set<std::size_t> positions{0};
    for (auto part = std::next(path.begin(), std::distance(base_.begin(), base_.end()));; ++part) {
        std::set<std::size_t> next;
        for (const std::size_t at : positions) {
            if (at == names_.size())
                return Match::covered;
            if (names_[at] == "**") {
                positions.insert(at + 1); // This loop comes to it next.
                next.insert(at);
            } else if (part != path.end() && matchesGlob(names_[at], utf8(*part))) {
                next.insert(at + 1);
            }
        }
        if (part == path.end())
            return positions.empty() ? Match::none : Match::maybeBelow;
        positions = std::move(next);
    }
}

PathPatterns::PathPatterns(const std::vector<Path>& patterns) : patterns_(patterns.begin(), patterns.end()) {
    for (std::size_t i = 0; i < patterns_.size(); ++i)
        byFoldedBase_.emplace(folded(utf8(patterns_[i].base())), i);
}

std::vector<std::size_t> PathPatterns::covering(const Path& path) const {
    std::vector<std::size_t> found;
    if (patterns_.empty())
        return found;
    for (const Path& base : selfAndParents(path))
        for (auto [entry, end] = byFoldedBase_.equal_range(folded(utf8(base))); entry != end; ++entry)
            if (patterns_[entry->second].match(path) == PathPattern::Match::covered)
                found.push_back(entry->second);
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace cellbake
