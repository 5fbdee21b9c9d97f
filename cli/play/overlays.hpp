// What the player can draw over the map, to show what was baked.
#pragma once

#include "camera.hpp"
#include "loader/world.hpp"
#include "render/pen.hpp"
#include "screen.hpp"

namespace cellbake::play {

/// The lines and labels of one frame. A label that would cover an earlier one is left out.
class Overlays {
public:
    Overlays(const loader::World& world, const Camera& camera, Size window);
    Overlays(const Overlays&) = delete;
    Overlays& operator=(const Overlays&) = delete;

    /// The picture grid with the names of its cells, and the object grid where that differs.
    void addGrid();
    void addOutlines();
    /// The class, layer and properties of each wall.
    void addKinds();
    void addZones();
    void addEntities();
    /// The walk grid: the steps that can be taken, and the places that are blocked.
    void addBlocked();
    void addPath(std::span<const Vec2> stops);

    void drawOn(Screen& screen) const;

private:
    struct Label {
        Box box; ///< In the window's pixels.
        std::string text;
        Pixel colour;
    };

    void addLabel(Vec2 corner, std::string text, Pixel colour);

    const loader::World& world_;
    Camera camera_;
    Image lines_;
    Pen pen_;
    std::vector<Label> labels_;
};

/// Darkens all that the outlines hide from `source`. Light would leak through a gap between two pieces.
void drawLight(Screen& screen, const Camera& camera, const loader::World& world, Vec2 source);

} // namespace cellbake::play
