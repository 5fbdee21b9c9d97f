#pragma once

#include "tiled/model.hpp"

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace cellbake::tiled {

/// A world's regular expression for the names of its maps. As in Tiled, the syntax is that of PCRE2.
class Pattern {
public:
    /// From the `regexp` of that element. Throws unless it is valid and has two captures.
    explicit Pattern(Origin element);
    ~Pattern();

    /// The two captures, when the expression matches anywhere in `name`.
    std::optional<std::array<std::string, 2>> match(const std::string& name) const;

private:
    struct Compiled;

    Origin element_;
    std::unique_ptr<Compiled> compiled_;
};

} // namespace cellbake::tiled
