// The findings that a project lives with. docs/lint.md describes the file.
#pragma once

#include "core/paths.hpp"
#include "lint/findings.hpp"

#include <map>

namespace cellbake::lint {

class Baseline {
public:
    /// Empty if there is no such file. Throws an Error when it is damaged or of a later version.
    explicit Baseline(Path file);

    /// Takes the known ones out of the findings of `input`. Gives how many known ones were not among them.
    std::size_t removeKnown(const Path& input, Findings& findings) const;

    void replace(const Path& input, const Findings& findings);
    /// Leaves out the maps whose files are gone.
    void write() const;

private:
    /// The kind, whom it blames, its detail, and where it is.
    using Entry = std::array<std::string, 4>;

    static Entry entryOf(const Path& input, const Finding& finding);
    std::string nameOf(const Path& input) const;

    Path file_;
    std::map<std::string, std::set<Entry>> byMap_;
};

} // namespace cellbake::lint
