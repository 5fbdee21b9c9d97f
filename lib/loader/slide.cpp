// A body stops flush with a wall, but only its core, which is a skin smaller, can hit one. So the core passes
// clear over the joint between two flush walls, and through a gap of exactly the body's width.
#include "loader/slide.hpp"

#include "core/limits.hpp"

namespace cellbake::loader {
namespace {

using AwakeEdge = EdgeCache::Edge;

/// In px. Ten times what rounding moves the points of a wall by.
constexpr double skin = 0.01;
/// In px. A move this small into a wall is the rounding of one along it.
constexpr double noMove = 1e-7;
constexpr int mostTurns = 64, mostPushes = 4;
constexpr std::size_t mostSquares = 16384;

std::vector<AwakeEdge> edgesIn(const World& world, const Box& area) {
    std::vector<AwakeEdge> edges;
    for (const Wall wall : wallsTouching(world, area))
        for (std::size_t i = 0; i < wall.piece->edgeCount(); ++i) {
            const Segment edge{wall.piece->points[i], wall.piece->edgeEnd(i)};
            if (const Vec2 span = edge.to - edge.from; edge.bounds().touches(area) && span != Vec2{})
                edges.push_back(
                    {edge, Vec2{span.y / length(span), -span.x / length(span)}, wall.piece, wall.entity});
        }
    return edges;
}

/// May visit an edge more than once.
template <class Visit>
void forEachEdgeNear(const World& world, const Box& area, Visit visit) {
    const auto visitAll = [&](const std::vector<AwakeEdge>& edges) {
        for (const AwakeEdge& edge : edges)
            if (edge.segment.bounds().touches(area))
                visit(edge);
    };
    const Box anywhere = Box{{}, {}}.grown(limits::coordinate);
    if (!anywhere.contains(area.min) || !anywhere.contains(area.max) || area.size().x + area.size().y > 1024)
        return visitAll(edgesIn(world, area));
    EdgeCache::grid.cellsUnder(area.pixels()).forEach([&](Cell square) {
        const auto [entry, isNew] = world.edgeCache().squares.try_emplace(square);
        if (isNew)
            entry->second = edgesIn(world, Box::of(EdgeCache::grid.rectOf(square)));
        visitAll(entry->second);
    });
}

/// When, as a share of the move, the core first meets an edge.
struct Meeting {
    double time = Box::infinity;
    Vec2 normal{};
};

/// A box if `radius` is 0, and else a circle.
struct Body {
    Vec2 centre, half;
    double radius;

    Box bounds() const { return Box{centre - half, centre + half}.grown(radius); }
    Body core() const {
        return radius > 0 ? Body{centre, {}, radius - skin} : Body{centre, half - Vec2{skin, skin}, 0};
    }

    /// How far the body is from the edge along `normal`. Negative when they overlap that way.
    double gap(const Segment& edge, Vec2 normal) const {
        return std::min(dot(normal, centre - edge.from), dot(normal, centre - edge.to)) - radius -
               half.x * std::abs(normal.x) - half.y * std::abs(normal.y);
    }

    /// The direction in which the gap is widest, or the overlap least.
    Vec2 wayOut(const AwakeEdge& edge) const {
        if (const Vec2 away = centre - nearestOn(edge.segment, centre); radius > 0)
            return length(away) > noMove ? away * (1 / length(away)) : edge.front;
        Vec2 best = edge.front;
        for (const Vec2 axis : {edge.front * -1, Vec2{0, -1}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{1, 0}})
            if (gap(edge.segment, axis) > gap(edge.segment, best))
                best = axis;
        return best;
    }

    /// The body must not overlap the edge. The time may be past 1.
    Meeting meet(const AwakeEdge& edge, Vec2 move) const {
        return radius > 0 ? meetAsCircle(edge, move) : meetAsBox(edge, move);
    }

    /// They overlap while they do along each of three axes.
    Meeting meetAsBox(const AwakeEdge& edge, Vec2 move) const {
        Meeting last{-Box::infinity};
        double parting = Box::infinity;
        for (const Vec2 axis : {edge.front, Vec2{0, 1}, Vec2{1, 0}}) {
            const Vec2 normal = dot(axis, move) > 0 ? axis * -1 : axis;
            const double speed = -dot(normal, move), ahead = gap(edge.segment, normal),
                         behind = gap(edge.segment, normal * -1);
            if (behind >= 0 || (speed == 0 && ahead >= 0))
                return {};
            if (speed == 0)
                continue;
            parting = std::min(parting, -behind / speed);
            if (ahead / speed > last.time)
                last = {ahead / speed, normal};
        }
        return last.time < parting ? last : Meeting();
    }

    Meeting meetAsCircle(const AwakeEdge& edge, Vec2 move) const {
        const auto [from, to] = edge.segment;
        const Vec2 normal = dot(edge.front, move) > 0 ? edge.front * -1 : edge.front;
        if (const double time = gap(edge.segment, normal) / -dot(normal, move);
            time >= 0 && dot(normal, move) < 0) {
            const Vec2 then = centre + move * time;
            if (dot(then - from, to - from) >= 0 && dot(then - to, from - to) >= 0)
                return {time, normal};
        }
        Meeting first;
        const double speed = length(move);
        for (const Vec2 end : {from, to}) {
            const double ahead = dot(end - centre, move) / speed, aside = cross(end - centre, move) / speed;
            if (ahead <= 0 || std::abs(aside) >= radius)
                continue;
            if (const double time = (ahead - std::sqrt(radius * radius - aside * aside)) / speed;
                time < first.time)
                first = {time, (centre + move * time - end) * (1 / radius)};
        }
        return first;
    }

    Contact contact(const AwakeEdge& edge, Vec2 normal) const {
        const auto [from, to] = edge.segment;
        const auto sign = [](double value) { return double((value > 0) - (value < 0)); };
        const Vec2 foremost = centre - Vec2{half.x * sign(normal.x), half.y * sign(normal.y)};
        const double lean = dot(to - from, normal);
        return {{edge.piece, edge.entity},
                std::abs(lean) < skin ? nearestOn(edge.segment, foremost)
                : lean > 0            ? to
                                      : from,
                normal,
                dot(edge.front, normal) > 0};
    }
};

class Slider {
public:
    Slider(const World& world, const Body& body, const WallFilter& blocks)
        : world_(world), body_(body), blocks_(blocks) {}

    Slide slide(Vec2 move) {
        if (auto& squares = world_.edgeCache().squares; squares.size() > mostSquares)
            squares.clear();
        for (int push = 0; push < mostPushes && pushOut(); ++push) {
        }
        glide(move);
        return std::move(result_);
    }

private:
    /// A wall that the body overlaps blocks only if it would from both sides.
    bool blocks(const Contact& contact, bool isOverlapped) const {
        return !blocks_ || (blocks_(contact) &&
                            (!isOverlapped ||
                             blocks_({contact.wall, contact.point, contact.normal * -1, !contact.isFront})));
    }

    /// Out of the edge that it overlaps most. False when there is none.
    bool pushOut() {
        std::optional<Contact> deepest;
        double depth = skin / 2;
        forEachEdgeNear(world_, body_.bounds().grown(-depth), [&](const AwakeEdge& edge) {
            const Vec2 normal = body_.wayOut(edge);
            if (const double overlap = -body_.gap(edge.segment, normal);
                overlap > depth && blocks(body_.contact(edge, normal), overlap > skin)) {
                deepest = body_.contact(edge, normal);
                depth = overlap;
            }
        });
        if (deepest) {
            result_.contacts.push_back(*deepest);
            glide(deepest->normal * depth);
        }
        return deepest.has_value();
    }

    /// The first wall on the way, and the share of the move at which the body is flush with it.
    std::optional<std::pair<Contact, double>> firstHit(Vec2 move) const {
        std::optional<std::pair<Contact, double>> first;
        double firstTime = Box::infinity;
        const Body core = body_.core();
        Box swept = body_.bounds();
        swept.add(Box{swept.min + move, swept.max + move});
        forEachEdgeNear(world_, swept.grown(noMove), [&](const AwakeEdge& edge) {
            const Vec2 out = core.wayOut(edge);
            const bool isOverlapped = core.gap(edge.segment, out) < noMove;
            const auto [time, normal] = isOverlapped ? Meeting{0, out} : core.meet(edge, move);
            const double speed = -dot(normal, move), gap = body_.gap(edge.segment, normal);
            if (time >= firstTime || speed < noMove || gap > speed + noMove)
                return;
            const double share = std::clamp(gap / speed, 0.0, 1.0);
            const Body flush{body_.centre + move * share, body_.half, body_.radius};
            if (const Contact contact = flush.contact(edge, normal); blocks(contact, isOverlapped)) {
                first = {contact, share};
                firstTime = time;
            }
        });
        return first;
    }

    void glide(Vec2 wanted) {
        Vec2 move = wanted, lastNormal;
        for (int turn = 0; turn < mostTurns && dot(move, wanted) > 0; ++turn) {
            const auto hit = firstHit(move);
            const Vec2 done = hit ? move * hit->second : move;
            body_.centre = body_.centre + done;
            result_.moved = result_.moved + done;
            if (!hit)
                return;
            const Vec2 normal = result_.contacts.emplace_back(hit->first).normal;
            move = move - done;
            move = move - normal * dot(move, normal);
            // In a corner, the way along one wall leads into the other.
            if (length(move) < noMove || (length(done) < skin && dot(move, lastNormal) < -noMove))
                return;
            lastNormal = normal;
        }
    }

    const World& world_;
    Body body_;
    const WallFilter& blocks_;
    Slide result_;
};

} // namespace

Slide slide(const World& world, const Box& body, Vec2 move, const WallFilter& blocks) {
    // Even a point needs a core.
    const Vec2 half{std::max(body.size().x / 2, 2 * skin), std::max(body.size().y / 2, 2 * skin)};
    return Slider(world, {body.centre(), half, 0}, blocks).slide(move);
}

Slide slide(const World& world, const Circle& body, Vec2 move, const WallFilter& blocks) {
    return Slider(world, {body.centre, {}, std::max(body.radius, 2 * skin)}, blocks).slide(move);
}

} // namespace cellbake::loader
