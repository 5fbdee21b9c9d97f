#include "physics.hpp"

namespace cellbake::play {
namespace {

constexpr double farFromOrigin = 4096; // px
constexpr int velocityIterations = 8, positionIterations = 3;

/// Floats hold whole metres exactly, so bodies that stand on them never drift apart.
Vec2 nearestMetre(Vec2 point) {
    return Vec2{std::round(point.x / pixelsPerMetre), std::round(point.y / pixelsPerMetre)} * pixelsPerMetre;
}

} // namespace

Physics::Physics(Vec2 origin) : origin_(nearestMetre(origin)) {}

void Physics::apply(const loader::Changes& changes) {
    for (const loader::CellPtr& cell : changes.sleptCells)
        removeWalls(cell.get());
    for (const loader::EntityPtr& entity : changes.sleptEntities)
        removeWalls(entity.get());
    for (const loader::CellPtr& cell : changes.wokenCells)
        addWalls(cell.get(), cell->pieces);
    for (const loader::EntityPtr& entity : changes.wokenEntities)
        addWalls(entity.get(), entity->colliders);
}

void Physics::addWalls(const void* owner, const std::vector<Piece>& pieces) {
    if (pieces.empty())
        return;
    const Vec2 anchor = nearestMetre(pieces.front().points.front());
    b2BodyDef definition;
    definition.position = toLocal(anchor);
    b2Body* body = walls_[owner] = world_.CreateBody(&definition);
    for (const Piece& piece : pieces)
        addChains(*body, anchor, piece);
}

void Physics::removeWalls(const void* owner) {
    if (const auto entry = walls_.extract(owner))
        world_.DestroyBody(entry.mapped());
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
    const Vec2 origin = nearestMetre(focus);
    world_.ShiftOrigin(toLocal(origin));
    origin_ = origin;
}

void Physics::step() {
    world_.Step(1.0F / stepsPerSecond, velocityIterations, positionIterations);
}

} // namespace cellbake::play
