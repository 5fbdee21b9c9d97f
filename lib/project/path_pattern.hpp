// Paths with wildcards. In a name, `*` is any text and `?` any one character; `**` is any number of folders.
// Letter case is ignored, as it is on Windows and macOS.
#pragma once

#include "core/files.hpp"

#include <map>
#include <span>
#include <vector>

namespace cellbake {

class PathPattern {
public:
    /// A name that exists as it is written is no wildcard.
    explicit PathPattern(const Path& pattern);

    /// The absolute path before the first wildcard.
    const Path& base() const { return base_; }
    bool hasWildcard() const { return !names_.empty(); }
    /// Whether it asks for this kind of file by name, as `*.world` does.
    bool spellsExtensionOf(const Path& file) const;

    enum class Match {
        none,
        maybeBelow, ///< Something in this folder may match.
        covered,    ///< The path matches, or a folder above it does.
    };
    /// `names` lead from the base to the path, and are folded.
    Match match(std::span<const std::string> names) const;

private:
    struct Name {
        std::string glob;
        std::string longestText; ///< Between wildcards. Looking for it rejects most names quickly.
    };

    Path base_;
    std::vector<Name> names_; ///< Those after the base, folded.
};

/// Many patterns. A question costs no more for those that start in other folders.
class PathPatterns {
public:
    explicit PathPatterns(const std::vector<Path>& patterns = {});

    /// The positions of the patterns that cover the absolute `path`, in rising order.
    std::vector<std::size_t> covering(const Path& path) const;
    /// Whether one covers the absolute `folder`, or may cover something in it.
    bool leadsInto(const Path& folder) const;
    const PathPattern& operator[](std::size_t position) const { return patterns_[position]; }

private:
    /// Calls `visit` with the position and the match of each pattern that starts at or above the path, until
    /// it gives true.
    template <class Visit>
    bool anyMatch(const Path& path, const Visit& visit) const;

    std::vector<PathPattern> patterns_;
    std::map<std::string, std::vector<std::size_t>> byFoldedBase_;
};

} // namespace cellbake
