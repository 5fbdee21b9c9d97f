// The loader and real Box2D on what the baker writes. ctest bakes the folders first: see CMakeLists.txt.
#include "level.hpp"
#include "loader/queries.hpp"
#include "render/render.hpp"
#include "walk.hpp"

#include "support/dice.hpp"

#include <doctest/doctest.h>

using namespace cellbake;
using namespace cellbake::loader;
using namespace cellbake::play;

namespace {

/// Just under a radius in each step. Box2D 2.4 can lose a faster ball on any chain: see docs/physics.md.
constexpr double topSpeed = 0.95 * characterRadius * stepsPerSecond;

struct Edge {
    Vec2 a, b;
};

BakedMap baked(std::string_view name) {
    return BakedMap(pathFromUtf8(BAKED_FOLDERS) / name);
}

/// All of a map at once.
struct WholeMap {
    explicit WholeMap(std::string_view name)
        : streamer(baked(name)), bounds(Box::of(streamer.map().layout().bounds)),
          changes(streamer.load(bounds)) {}

    std::vector<Piece> pieces() const {
        std::vector<Piece> all;
        for (const CellPtr& cell : changes.wokenCells)
            all.insert(all.end(), cell->pieces.begin(), cell->pieces.end());
        for (const EntityPtr& entity : changes.wokenEntities)
            all.insert(all.end(), entity->colliders.begin(), entity->colliders.end());
        return all;
    }

    Streamer streamer;
    Box bounds;
    Changes changes;
};

std::vector<Edge> edgesOf(const std::vector<Piece>& pieces) {
    std::vector<Edge> edges;
    for (const Piece& piece : pieces)
        for (std::size_t i = 0; i < piece.edgeCount(); ++i)
            edges.push_back({piece.points[i], piece.edgeEnd(i)});
    return edges;
}

/// The distance to the first edge on the way, by solving for each; infinite when there is none.
double bruteForce(const std::vector<Edge>& edges, Vec2 from, Vec2 to) {
    double first = Box::infinity;
    for (const auto& [a, b] : edges) {
        const double divisor = cross(to - from, b - a);
        if (divisor == 0)
            continue;
        const double onRay = cross(a - from, b - a) / divisor, onEdge = cross(a - from, to - from) / divisor;
        if (onRay >= 0 && onRay <= 1 && onEdge >= 0 && onEdge <= 1)
            first = std::min(first, onRay * length(to - from));
    }
    return first;
}

bool encloses(const std::vector<Edge>& edges, Vec2 point) {
    bool inside = false;
    for (const auto& [a, b] : edges)
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    return inside;
}

/// The pieces of each shore that is cut.
std::map<int, std::vector<Piece>> cutLoops(const std::vector<Piece>& pieces) {
    std::map<int, std::vector<Piece>> loops;
    for (const Piece& piece : pieces)
        if (piece.className == "shore" && !piece.closed)
            loops[piece.id].push_back(piece);
    for (const Piece& piece : pieces)
        if (!piece.before || !piece.after)
            loops.erase(piece.id);
    return loops;
}

Vec2 freePoint(const WholeMap& map, const Box& area, Dice& dice) {
    while (true)
        if (const Vec2 point = dice.within(area);
            wallsTouching(map.streamer.world(), Box{point, point}.grown(characterRadius)).empty())
            return point;
}

} // namespace

TEST_CASE("rays agree with brute force") {
    const WholeMap map("island-walls");
    const std::vector<Edge> edges = edgesOf(map.pieces());
    Dice dice(3);
    int hits = 0;
    for (int ray = 0; ray < 1000; ++ray) {
        const Vec2 from = dice.within(map.bounds.grown(50)), way = dice.direction();
        const Vec2 to = from + way * dice.between(1, 900);
        const std::optional<RayHit> hit = castRay(map.streamer.world(), from, to);
        const double expected = bruteForce(edges, from, to);
        REQUIRE(hit.has_value() == std::isfinite(expected));
        if (!hit)
            continue;
        ++hits;
        REQUIRE(hit->distance == doctest::Approx(expected));
        REQUIRE(length(hit->point - (from + way * expected)) < 1e-6);
        REQUIRE(length(hit->normal) == doctest::Approx(1));
        REQUIRE(dot(hit->normal, way) < 0);
    }
    CHECK(hits > 300);
}

TEST_CASE("no ray slips through a cut") {
    const WholeMap map("island-walls");
    Dice dice(4);
    for (const Piece& piece : map.pieces()) {
        if (piece.closed || !piece.before)
            continue;
        const Vec2 cut = piece.points[0], before = *piece.before - cut, after = piece.points[1] - cut;
        for (int ray = 0; ray < 10; ++ray)
            if (const Vec2 way = dice.direction(); cross(way, before) * cross(way, after) < -0.01)
                REQUIRE(castRay(map.streamer.world(), cut - way * 0.1, cut + way * 0.1));
    }
}

TEST_CASE("the character runs at every cut, from both sides, and never passes through") {
    const WholeMap map("island-walls");
    const std::vector<Piece> pieces = map.pieces();
    int runs = 0;
    for (const Piece& piece : pieces) {
        if (piece.closed || !piece.before)
            continue;
        const Vec2 cut = piece.points[0], along = piece.points[1] - *piece.before;
        std::vector<Piece> nearby;
        for (const Wall wall : wallsTouching(map.streamer.world(), Box{cut, cut}.grown(80)))
            if (wall.piece->switchIndex == noSwitch) // The others give way as the character comes.
                nearby.push_back(*wall.piece);
        const std::vector<Edge> edges = edgesOf(nearby);
        for (const double side : {-1.0, 1.0}) {
            const Vec2 way = Vec2{along.y, -along.x} * (side / length(along)), start = cut - way * 15;
            if (!wallsTouching(map.streamer.world(), Box{start, start}.grown(characterRadius)).empty())
                continue;
            ++runs;
            Level level(map.streamer.map(), start);
            for (int step = 0; step < 12; ++step) {
                const Vec2 from = level.position();
                level.stream({from, from}, loader::Wait::yes);
                level.step(way * topSpeed);
                REQUIRE(std::isinf(bruteForce(edges, from, level.position())));
            }
            REQUIRE(length(level.position() - start) > 1);
        }
    }
    CHECK(runs > 300);
}

TEST_CASE("no ball enters or escapes a closed outline that spans cells") {
    const WholeMap map("island-walls");
    const auto loops = cutLoops(map.pieces());
    REQUIRE(loops.size() >= 5);
    Dice dice(5);
    for (const auto& [id, pieces] : loops) {
        const std::vector<Edge> edges = edgesOf(pieces);
        Box area;
        for (const Edge& edge : edges)
            area.add(edge.a);
        Physics physics(area.centre());
        physics.apply(map.changes);
        std::vector<std::pair<b2Body*, bool>> balls;
        for (int i = 0; i < 30; ++i) {
            const Vec2 start = freePoint(map, area, dice);
            b2Body& ball = physics.addBall(start, characterRadius, 1);
            ball.SetLinearVelocity(toMetres(dice.direction() * topSpeed));
            balls.emplace_back(&ball, encloses(edges, start));
        }
        CHECK(std::any_of(balls.begin(), balls.end(), [](const auto& ball) { return ball.second; }));
        for (int step = 0; step < 10 * stepsPerSecond; ++step) {
            physics.step();
            for (const auto& [ball, inside] : balls) {
                if (step % 10 == 9)
                    REQUIRE(encloses(edges, physics.positionOf(*ball)) == inside);
                const Vec2 velocity = toPixels(ball->GetLinearVelocity());
                ball->SetLinearVelocity(toMetres(velocity * (topSpeed / std::max(length(velocity), 1.0))));
            }
        }
    }
}

TEST_CASE("a box slides over some thirty cuts without losing speed, as cells come and go") {
    // The top of a rectangle, a line on a cell border, and a line drawn from right to left.
    for (const double floor : {100.0, 192.0, 290.37})
        for (const double speed : {200.0, -200.0}) {
            CAPTURE(floor);
            CAPTURE(speed);
            const Vec2 start{speed > 0 ? 100.0 : 2400.0, floor - 8.5};
            Streamer streamer(baked("floor"));
            Physics physics(start);
            physics.world().SetGravity({0, 30});
            b2BodyDef definition;
            definition.type = b2_dynamicBody;
            definition.position = physics.toLocal(start);
            definition.linearVelocity = toMetres({speed, 0});
            b2Body& box = *physics.world().CreateBody(&definition);
            b2PolygonShape shape;
            shape.SetAsBox(0.25F, 0.25F);
            box.CreateFixture(&shape, 1)->SetFriction(0);

            for (int step = 0; step < 10 * stepsPerSecond; ++step) {
                physics.apply(streamer.load(physics.positionOf(box)));
                physics.step();
                REQUIRE(toPixels(box.GetLinearVelocity()).x == doctest::Approx(speed).epsilon(1e-4));
                REQUIRE(std::abs(physics.positionOf(box).y - start.y) < 0.5);
            }
            CHECK(std::abs(physics.positionOf(box).x - start.x) > 1990);
        }
}

TEST_CASE("the picture does not depend on the grids, the bleed or the prefix") {
    const Path folders = pathFromUtf8(BAKED_FOLDERS);
    Workers workers;
    const auto drawn = [&](std::string_view name, const RenderRequest& request) {
        return cellbake::render(loader::BakedMap(folders / name), request, workers);
    };
    for (const RenderRequest& request : {RenderRequest{}, RenderRequest{.time = 777, .scale = 0.3}})
        CHECK(drawn("island", request) == drawn("island-fine", request));
    CHECK(drawn("island", {.scale = 0.3}) != drawn("island", {.time = 777, .scale = 0.3}));
}

namespace {

/// In the manner of the player's --walk.
Vec2 walkScript(Level& level, std::string_view script) {
    const Walk walk(script);
    for (std::int64_t frame = 0; frame < walk.frames(); ++frame) {
        level.stream({level.position(), level.position()}, loader::Wait::yes);
        level.step(walk.at(frame).velocity());
    }
    return level.position();
}

} // namespace

TEST_CASE("the island's roof hides while the character is indoors") {
    Level level(baked("island"), {1136, 700});
    CHECK(walkScript(level, "up:60").y < 610);
    CHECK_FALSE(level.world().isLayerOn("Roof"));
    walkScript(level, "down:60");
    CHECK(level.world().isLayerOn("Roof"));
}

TEST_CASE("the island's gate opens for the character, and shuts behind it") {
    Level level(baked("island"), {496, 770});
    const auto isShut = [&] { return castRay(level.world(), {496, 800}, {496, 840}).has_value(); };
    walkScript(level, "wait:1");
    CHECK(isShut());
    walkScript(level, "down:20");
    CHECK((!isShut() && level.world().isLayerOn("Open gate")));
    CHECK(walkScript(level, "down:40").y == doctest::Approx(890));
    CHECK((isShut() && !level.world().isLayerOn("Open gate")));
}

TEST_CASE("the island's bridge is walked over and under") {
    SUBCASE("over, where a rebuild keeps the character on the deck") {
        Level level(baked("island"), {1028, 800});
        CHECK(walkScript(level, "left:50").x == doctest::Approx(928));
        Level rebuilt(baked("island"), level);
        CHECK(walkScript(rebuilt, "up:40").y > 776);
        CHECK(walkScript(rebuilt, "down:10,left:100").x < 760);
        CHECK_FALSE(rebuilt.world().isLayerOn("Deck"));
    }
    SUBCASE("under") {
        Level level(baked("island"), {928, 740});
        CHECK(walkScript(level, "down:30,left:40").x > 896);
        CHECK(walkScript(level, "right:10,down:30").y > 850);
    }
}

TEST_CASE("the island's broken rock stays broken when the map is rebuilt") {
    const Level level(baked("island"), {1490, 884});
    const Place rock{47, 27};
    CHECK(isBlocked(level.world(), rock));
    for (int blow = 0; blow < 2; ++blow)
        useTileNear(level.world(), {1500, 884});
    CHECK_FALSE(isBlocked(Level(baked("island"), level).world(), rock));
}

TEST_CASE("the island's sand halves the speed") {
    Level level(baked("island"), {560, 1250});
    CHECK(walkScript(level, "right:30").x == doctest::Approx(590));
}
