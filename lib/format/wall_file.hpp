// all.walls: the shape of every wall of the map, without class or properties. It is a tree of halved areas,
// so a question about one spot reads only the few rings there. docs/format.md gives the bytes.
#pragma once

#include "core/segment.hpp"
#include "format/manifest.hpp"

#include <functional>

namespace cellbake {

/// One edge of a ring. Lines are stored as rings too, and so are the parts of a solid that the tree has cut.
struct RingEdge {
    Segment segment;
    bool isWall = true; ///< False for an edge that only closes its ring.
    int solids = 0;     ///< How many solids have this ring as their outline. 0 for a line.
    int switchIndex = noSwitch;
};

class WallFile {
public:
    enum Node : std::uint8_t { leaf, halvedInX, halvedInY };
    static constexpr int mostLevels = 100;

    /// A map without walls.
    WallFile() = default;
    /// Throws an Error about the file `name` when it is malformed.
    WallFile(std::string bytes, const std::string& name, const Layout& layout);

    /// Visits whole rings: all that touch `area`, and some more.
    void forEachEdgeNear(const Box& area, const std::function<void(const RingEdge&)>& visit) const;

private:
    std::string bytes_;
};

} // namespace cellbake
