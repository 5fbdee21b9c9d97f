#include "loader/slide.hpp"
#include "support/walled_map.hpp"

#include <doctest/doctest.h>

using namespace cellbake;
using namespace cellbake::loader;

namespace {

/// A box if `half` has a size, and else a circle.
struct Runner {
    Vec2 at, half{};
    double radius = 0;

    Slide move(const World& world, Vec2 by, const WallFilter& blocks = {}) {
        Slide result = half == Vec2{} ? slide(world, Circle{at, radius}, by, blocks)
                                      : slide(world, Box{at - half, at + half}, by, blocks);
        at = at + result.moved;
        return result;
    }

    /// Whether the body, grown by `rim`, meets a wall.
    bool meets(const std::vector<Figure>& figures, double rim) const {
        if (half == Vec2{})
            return clearanceOf({at, at}, figures) < radius + rim;
        const Box box = Box{at - half, at + half}.grown(rim);
        const auto corners = box.corners();
        for (std::size_t i = 0; i < 4; ++i)
            if (clearanceOf({corners.at(i), corners.at((i + 1) % 4)}, figures) < 1e-9)
                return true;
        return std::any_of(figures.begin(), figures.end(),
                           [&](const Figure& figure) { return box.contains(figure.points.front()); });
    }
};

class Playground {
public:
    explicit Playground(std::string_view layers) : streamer(baked(layers)) {
        streamer.load(Box::of(streamer.map().layout().mapBounds));
    }

    Streamer streamer;

private:
    static BakedMap baked(std::string_view layers) {
        MemoryProject project;
        project.job.options.separateLayers = {"gate"};
        project.sources->files["/map.tmx"] = mapText({40, 40}, layers);
        return bakedMapOf(project);
    }
};

std::string shapeLayer(const std::string& objects) {
    return "<objectgroup>" + objects + "</objectgroup>";
}

bool isAt(const Runner& runner, Vec2 point, double slack = 1e-6) {
    return length(runner.at - point) < slack;
}

} // namespace

TEST_CASE("a sliding body never enters a wall, and is turned only by one that it touches") {
    int turned = 0, free = 0;
    for (unsigned seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        MemoryProject project;
        setRandomWalls(project, seed * 2);
        Streamer streamer(bakedMapOf(project));
        const Box area = Box::of(streamer.map().layout().mapBounds);
        streamer.load(area.grown(500));
        const DrawnWalls drawn(project.scene(), true);
        Dice dice(seed);
        for (int body = 0; body < 30; ++body) {
            CAPTURE(body);
            Runner runner{dice.within(area), body % 2 ? dice.within({{0.5, 0.5}, {9, 9}}) : Vec2(),
                          dice.between(0.5, 9)};
            const auto around = [&] { return drawn.near(Box{runner.at, runner.at}.grown(60)); };
            if (runner.meets(around(), 0) || liesInSolid(runner.at, around()))
                continue;
            const Vec2 heading = dice.direction();
            for (int frame = 0; frame < 12; ++frame) {
                const Vec2 move = (heading + dice.direction() * 0.7) * dice.between(0, 25);
                const Runner before = runner;
                const std::vector<Figure> figures = around();
                const Slide result = runner.move(streamer.world(), move);
                REQUIRE_FALSE(runner.meets(figures, -0.016));
                REQUIRE_FALSE(liesInSolid(runner.at, figures));
                REQUIRE(length(result.moved) <= length(move) + 0.05);
                for (const Contact& contact : result.contacts)
                    REQUIRE(clearanceOf({contact.point, contact.point}, figures) < 0.005);
                if (result.contacts.empty()) {
                    REQUIRE(result.moved == move);
                    REQUIRE(clearanceOf({before.at, runner.at}, figures) > 0.4);
                } else if (length(result.moved) < 1e-9) {
                    REQUIRE(runner.meets(figures, 0.016));
                }
                ++(result.contacts.empty() ? free : turned);
            }
        }
    }
    CHECK(turned > 100);
    CHECK(free > 100);
}

TEST_CASE("no body leaves a pen of thin lines, however small or fast it is") {
    const Playground pen(
        shapeLayer(R"(<object x="320" y="320"><polyline points="-200,-200 0,-60 200,-200 200,200 )"
                   R"(10,100 0,290 -10,100 -200,200 -200,-200"/></object>)"));
    const std::vector<Vec2> corners{{120, 120}, {320, 260}, {520, 120}, {520, 520},
                                    {330, 420}, {320, 610}, {310, 420}, {120, 520}};
    Dice dice(4);
    for (int body = 0; body < 40; ++body) {
        const double size = body % 4 < 2 ? 1e-9 : dice.between(0, 20);
        Runner runner{{320, 340}, body % 2 ? Vec2{size, size} : Vec2(), size};
        for (int frame = 0; frame < 40; ++frame) {
            const Vec2 way = frame % 2 ? dice.direction() : corners.at(dice.whole(0, 7)) - runner.at;
            runner.move(pen.streamer.world(), way * std::pow(10.0, dice.whole(0, 7)));
            REQUIRE(windingOf(corners, runner.at) == 1);
        }
    }
}

TEST_CASE("a body keeps its speed along walls that lie flush, across cuts and joints") {
    for (const int degrees : {0, 90, 180, 270, 45, 17, -31}) {
        CAPTURE(degrees);
        const Vec2 along = unitVector(degrees), down{-along.y, along.x}, start = Vec2{320, 320} - along * 288;
        std::string slabs;
        for (int i = 0; i < 36; ++i) {
            const Vec2 corner = start + along * (16 * i);
            slabs += fmt::format(R"(<object x="{}" y="{}" width="16" height="16" rotation="{}"/>)", corner.x,
                                 corner.y, degrees);
        }
        const Playground floor(shapeLayer(slabs));
        for (const Vec2 half : {Vec2{}, Vec2{8, 8}, Vec2{3, 5}})
            for (const auto& [speed, weight] :
                 {std::pair{1.0, 1.0}, {4.0, 0.001}, {0.8, 30.0}, {16.0, 0.0}, {400.0, 5.0}}) {
                const double reach =
                    half == Vec2{} ? 4 : half.x * std::abs(down.x) + half.y * std::abs(down.y);
                const Vec2 first = start + along * 32 - down * reach;
                Runner runner{first, half, 4};
                for (int frame = 0; frame < int(400 / speed); ++frame)
                    runner.move(floor.streamer.world(), along * speed + down * weight);
                // Rounding to thousandths tilts each slanted slab a little, and the weight pulls along that.
                CHECK(isAt(runner, first + along * 400, degrees % 90 == 0 ? 0.01 : 0.5));
            }
    }
}

TEST_CASE("a body stops flush with a wall, tells what it touched, and fits a gap of its own width") {
    Playground room(
        shapeLayer(R"(<object type="ice" y="100" width="200" height="20"/>)"
                   R"(<object x="216" y="100" width="50" height="20"/>)") +
        R"(<objectgroup name="gate"><object x="150" y="50" width="4" height="50"/></objectgroup>)");
    const World& world = room.streamer.world();
    Runner crate{{100, 50}, {8, 8}};
    const Slide result = crate.move(world, {100, 150});
    CHECK(isAt(crate, {142, 92}));
    REQUIRE(result.contacts.size() == 2);
    CHECK(result.contacts[0].wall.piece->className == "ice");
    CHECK(result.contacts[0].normal == Vec2{0, -1});
    CHECK(length(result.contacts[0].point - Vec2{128, 100}) < 1e-6);
    CHECK(result.contacts[1].normal == Vec2{-1, 0});

    room.streamer.switchLayer("gate", false);
    crate.move(world, {66, 0});
    CHECK(crate.move(world, {0, 60}).contacts.empty());
    CHECK(isAt(crate, {208, 152}));

    Runner ball{{153, 90}, {}, 5};
    ball.move(world, {});
    room.streamer.switchLayer("gate", true);
    ball.at = {157, 97};
    ball.move(world, {});
    CHECK(isAt(ball, {159, 95}));
}

TEST_CASE("a filter makes a platform that a body jumps through and lands on") {
    const Playground tower(shapeLayer(R"(<object type="ledge" y="100" width="200" height="6"/>)"));
    const auto fromAbove = [](const Contact& contact) { return contact.normal.y < 0 && contact.isFront; };
    for (const Vec2 half : {Vec2{}, Vec2{8, 8}}) {
        Runner jumper{{100, 130}, half, 8};
        for (const double top : {104.0, 95.0, 80.0}) {
            CHECK(jumper.move(tower.streamer.world(), {0, top - jumper.at.y}, fromAbove).contacts.empty());
            jumper.move(tower.streamer.world(), {0, 130 - top}, fromAbove);
            CHECK(isAt(jumper, {100, top == 80 ? 92.0 : 130.0}));
        }
    }
}
