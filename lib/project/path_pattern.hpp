// Paths with wildcards. In a name, `*` is any text and `?` any one character; `**` is any number of folders.
// Letter case is ignored, as it is on Windows and macOS.
#pragma once

#include "core/files.hpp"

#include <map>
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
    /// `path` must be the base or lie below it.
    Match match(const Path& path) const;

private:
    Path base_;
    std::vector<std::string> names_; ///< Those after the base.
};

/// Many patterns. A question costs no more for those that start in other folders.
class PathPatterns {
public:
    explicit PathPatterns(const std::vector<Path>& patterns = {});

    /// The positions of the patterns that cover the absolute `path`, in rising order.
    std::vector<std::size_t> covering(const Path& path) const;

private:
    std::vector<PathPattern> patterns_;
    std::multimap<std::string, std::size_t> byFoldedBase_;
};

} // namespace cellbake
