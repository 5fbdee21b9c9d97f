#include "chains.hpp"

namespace cellbake::play {
namespace {

/// Leaves out the points that Box2D would assert on, which only a very small --min-edge lets through.
std::vector<b2Vec2> verticesOf(const Piece& piece, Vec2 origin) {
    std::vector<b2Vec2> vertices{toMetres(piece.points.front() - origin)};
    for (std::size_t edge = 0; edge < piece.edgeCount(); ++edge) {
        const b2Vec2 end = toMetres(piece.edgeEnd(edge) - origin);
        if (b2DistanceSquared(end, vertices.back()) > b2_linearSlop * b2_linearSlop)
            vertices.push_back(end);
    }
    return vertices;
}

void addChain(b2Body& body, const std::vector<b2Vec2>& vertices, b2Vec2 before, b2Vec2 after) {
    b2ChainShape chain;
    chain.CreateChain(vertices.data(), int(vertices.size()), before, after);
    body.CreateFixture(&chain, 0);
}

} // namespace

void addChains(b2Body& body, Vec2 origin, const Piece& piece) {
    std::vector<b2Vec2> vertices = verticesOf(piece, origin);
    if (vertices.size() < 2)
        return;
    // At a true end the line turns back along its other side. A ghost straight ahead would promise an edge
    // that is not there, and bodies would run into the tip.
    b2Vec2 before = piece.before ? toMetres(*piece.before - origin) : vertices[1];
    b2Vec2 after = piece.after ? toMetres(*piece.after - origin) : vertices[vertices.size() - 2];
    if (piece.closed) {
        // The closing edge is in the chain, so the loop goes on with its second point.
        before = vertices[vertices.size() - 2];
        after = vertices[1];
    }
    addChain(body, vertices, before, after);
    std::reverse(vertices.begin(), vertices.end());
    addChain(body, vertices, after, before);
}

} // namespace cellbake::play
