#include "physics.hpp"

#include <utility>

namespace cellbake::play {
namespace {

constexpr double farFromOrigin = 4096; // px
constexpr int velocityIterations = 8, positionIterations = 3;

} // namespace

void Physics::apply(const loader::Changes& changes) {
    for (const loader::CellPtr& cell : changes.sleptCells)
        removeWalls({cell, &cell->pieces});
    for (const loader::EntityPtr& entity : changes.sleptEntities)
        removeWalls({entity, &entity->colliders});
    for (const loader::CellPtr& cell : changes.wokenCells)
        addWalls({cell, &cell->pieces});
    for (const loader::EntityPtr& entity : changes.wokenEntities)
        addWalls({entity, &entity->colliders});
}

void Physics::addWalls(const Pieces& pieces) {
    if (pieces->empty())
        return;
    const b2BodyDef atOrigin;
    b2Body* body = world_.CreateBody(&atOrigin);
    for (const Piece& piece : *pieces)
        addChains(*body, origin_, piece);
    walls_.emplace_back(pieces, body);
}

void Physics::removeWalls(const Pieces& pieces) {
    const auto found =
        std::find_if(walls_.begin(), walls_.end(), [&](const auto& wall) { return wall.first == pieces; });
    if (found == walls_.end())
        return;
    world_.DestroyBody(found->second);
    walls_.erase(found);
}

b2Body& Physics::addBall(Vec2 centre, double radius, double bounce) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = toLocal(centre);
    definition.fixedRotation = true;
    b2CircleShape circle;
    circle.m_radius = float(radius / pixelsPerMetre);
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = float(bounce);
    b2Body* body = world_.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return *body;
}

void Physics::follow(Vec2 focus) {
    if (length(focus - origin_) < farFromOrigin)
        return;
    const b2Vec2 shift = toLocal(focus);
    world_.ShiftOrigin(shift);
    origin_ = origin_ + toPixels(shift);
    for (const auto& [pieces, body] : std::exchange(walls_, {})) {
        world_.DestroyBody(body);
        addWalls(pieces);
    }
}

void Physics::step() {
    world_.Step(1.0F / stepsPerSecond, velocityIterations, positionIterations);
}

} // namespace cellbake::play
