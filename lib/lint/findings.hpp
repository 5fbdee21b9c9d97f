#pragma once

#include "core/notes.hpp"
#include "lint/source.hpp"

namespace cellbake::lint {

/// How a body gets off the map.
struct Escape {
    /// The walks from the start to the edge. A teleport leads from each to the next.
    std::vector<std::vector<Vec2>> legs;
    /// Between the walls on either side of the finding's point. None when the body passes no walls.
    std::optional<double> width;
};

struct Finding {
    Kind kind = Kind::nearMiss;
    std::string file;
    int line = 0;
    int object = 0; ///< Its id in Tiled; 0 for none.
    std::string name, layer;
    std::optional<Vec2> point; ///< In world space. A map or a layer has none.
    std::string message;
    std::optional<Escape> escape{};
};

/// Takes what the checks find, without what is turned off or accepted.
class Findings {
public:
    explicit Findings(std::set<Kind> off) : off_(std::move(off)) {}

    bool wants(Kind kind) const { return !off_.contains(kind); }
    /// `message` follows the label of `source`.
    void add(Kind kind, const Source& source, std::optional<Vec2> point, const std::string& message,
             std::optional<Escape> escape = {});

    /// By file and line. Notes how many were too many to list.
    std::vector<Finding> sorted(Notes& notes) &&;

private:
    std::set<Kind> off_;
    std::vector<Finding> list_;
    std::map<Kind, std::size_t> counts_;
};

} // namespace cellbake::lint
