// A Box2D world whose static bodies come and go with the loader's cells. All positions are in world space.
#pragma once

#include "chains.hpp"
#include "loader/world.hpp"

namespace cellbake::play {

inline constexpr int stepsPerSecond = 60;

class Physics {
public:
    /// `origin` is a point near the action.
    explicit Physics(Vec2 origin) : origin_(origin) {}

    b2World& world() { return world_; }

    /// Gives each woken cell and tile object a body, and takes it from those that sleep.
    void apply(const loader::Changes& changes);

    /// It neither turns nor rubs, and so slides along walls.
    b2Body& addBall(Vec2 centre, double radius, double bounce = 0);

    /// For a body that is made directly in `world()`.
    b2Vec2 toLocal(Vec2 point) const { return toMetres(point - origin_); }
    Vec2 positionOf(const b2Body& body) const { return origin_ + toPixels(body.GetPosition()); }

    /// Box2D computes in floats, which are exact enough only near its origin. This keeps that near `focus`.
    void follow(Vec2 focus);

    void step();

private:
    /// Those of a cell or an entity, which it keeps alive.
    using Pieces = std::shared_ptr<const std::vector<Piece>>;

    void addWalls(const Pieces& pieces);
    void removeWalls(const Pieces& pieces);

    b2World world_{{0, 0}};
    Vec2 origin_;
    std::vector<std::pair<Pieces, b2Body*>> walls_; ///< In order of arrival, so that a run can be repeated.
};

} // namespace cellbake::play
