#include "lint/walk.hpp"

#include "core/text.hpp"
#include "lint/floor.hpp"
#include "lint/narrows.hpp"
#include "lint/route.hpp"
#include "lint/teleports.hpp"

#include <fmt/format.h>

namespace cellbake::lint {
namespace {

/// The parts of a floor that a body gets to, on foot and by teleports.
class Tour {
public:
    /// How the body first gets into a part.
    struct Entry {
        Spot landing;
        const Thing* start = nullptr;
        std::optional<Spot> departure{}; ///< Where it stepped into the teleport, if it came by one.
    };

    Tour(const Floor& floor, const std::vector<Teleport>& teleports) : region_(floor.region()) {
        for (const auto& [entrance, destination] : teleports)
            if (const auto landing = floor.landing(*destination))
                for (const Spot& departure : floor.spotsTouching(entrance->figure))
                    jumps_.emplace(region_.partOf(departure), Entry{*landing, nullptr, departure});
    }

    void startAt(const Spot& landing, const Thing* start) {
        for (std::deque<Entry> due{{landing, start}}; !due.empty(); due.pop_front()) {
            const std::size_t part = region_.partOf(due.front().landing);
            if (!entries_.emplace(part, due.front()).second)
                continue;
            for (auto [jump, end] = jumps_.equal_range(part); jump != end; ++jump)
                due.emplace_back(jump->second).start = start;
        }
    }

    bool isEmpty() const { return entries_.empty(); }

    /// Null for a trapezoid that the body does not get to.
    const Entry* entryOf(std::size_t trapezoid) const {
        const auto found = entries_.find(region_.trapezoids()[trapezoid].part);
        return found == entries_.end() ? nullptr : &found->second;
    }

    /// The walks from the start of `entry` to the nearest of `goals` in its part.
    std::vector<std::vector<Vec2>> legsTo(const Entry* entry, const std::vector<Stretch>& goals) const {
        std::vector<std::vector<Vec2>> legs{route(region_, entry->landing, goals)};
        while (entry->departure) {
            const auto [point, trapezoid] = *entry->departure;
            entry = entryOf(trapezoid);
            legs.push_back(route(region_, entry->landing, {{{point, point}, trapezoid}}));
        }
        std::reverse(legs.begin(), legs.end());
        return legs;
    }

private:
    const Region& region_;
    std::multimap<std::size_t, Entry> jumps_; ///< By the part that they leave.
    std::map<std::size_t, Entry> entries_;    ///< By part.
};

class Walker {
public:
    Walker(const Level& level, const Job& job, const std::set<const Thing*>& misplaced, Findings& findings)
        : level_(level), misplaced_(misplaced), findings_(findings), teleports_(level, job), floor_(level),
          tour_(floor_, teleports_.within), bodyWidth_(numberText(2 * level.body)) {}

    std::vector<Trapezoid> walk() {
        placeStarts();
        if (tour_.isEmpty()) // Then the start is the one thing to mend.
            return {};
        if (findings_.wants(Kind::escape))
            findEscape();
        for (const Figure* arrival : teleports_.arrivals)
            if (const auto landing = floor_.landing(*arrival))
                tour_.startAt(*landing, nullptr);
        if (findings_.wants(Kind::unreachable))
            findUnreachable();
        std::vector<Trapezoid> reached;
        for (const Trapezoid& trapezoid : floor_.region().trapezoids())
            if (tour_.entryOf(trapezoid.part))
                reached.push_back({trapezoid.top, trapezoid.bottom});
        return reached;
    }

private:
    void placeStarts() {
        for (const Thing& thing : level_.things) {
            if (!thing.isStart)
                continue;
            if (const auto landing = floor_.landing(thing.figure)) {
                tour_.startAt(*landing, &thing);
                starts_.push_back(&thing);
            } else if (!misplaced_.contains(&thing)) {
                findings_.add(Kind::buried, thing.source, thing.centre(),
                              fmt::format("has no room for a body {} px wide", bodyWidth_));
            }
        }
    }

    void findUnreachable() {
        const auto isReached = [&](const Spot& spot) { return tour_.entryOf(spot.trapezoid) != nullptr; };
        for (const Thing& thing : level_.things) {
            if (thing.isStart || thing.isScenery || misplaced_.contains(&thing))
                continue;
            if (const auto spot = floor_.region().locate(thing.figure.points.front());
                spot && isReached(*spot))
                continue;
            if (const auto spots = floor_.spotsTouching(thing.figure);
                std::none_of(spots.begin(), spots.end(), isReached))
                findings_.add(
                    Kind::unreachable, thing.source, thing.centre(),
                    fmt::format("cannot be reached from the start by a body {} px wide", bodyWidth_));
        }
    }

    /// The ways out that are meant: doors to other maps, and things that accept an escape.
    std::vector<const Thing*> plugs() const {
        std::vector<const Thing*> all = teleports_.leaving;
        for (const Thing& thing : level_.things)
            if (thing.source.accepts(Kind::escape))
                all.push_back(&thing);
        std::erase_if(all, [](const Thing* thing) { return thing->isStart || thing->isPoint(); });
        return all;
    }

    /// A start in a doorway steps out of it, to the nearest side.
    std::optional<Spot> landingAmong(const std::vector<const Thing*>& plugs, const Floor& floor,
                                     const Thing& start) const {
        const Vec2 centre = start.centre();
        for (const Thing* plug : plugs) {
            const Box doorway = plug->entity.box.grown(level_.body);
            if (!doorway.contains(centre))
                continue;
            std::optional<Spot> nearest;
            floor.region().forEachSpotNear({{centre}}, length(doorway.size()), [&](const Spot& spot, Vec2) {
                // It must be a place that the body could walk to.
                const auto unplugged = floor_.landing({{spot.point}});
                if (unplugged && tour_.entryOf(unplugged->trapezoid) && !plug->figure.encloses(spot.point) &&
                    (!nearest || length(spot.point - centre) < length(nearest->point - centre)))
                    nearest = spot;
            });
            return nearest;
        }
        return floor.landing(start.figure);
    }

    void findEscape() {
        const std::vector<Stretch> exits = floor_.exits();
        if (std::none_of(exits.begin(), exits.end(),
                         [&](const Stretch& exit) { return tour_.entryOf(exit.trapezoid); }))
            return;
        const std::vector<const Thing*> plugs = this->plugs();
        std::optional<Floor> plugged;
        const Floor& floor = plugs.empty() ? floor_ : plugged.emplace(level_, plugs);
        Tour tour(floor, teleports_.within);
        for (const Thing* start : starts_)
            if (const auto landing = landingAmong(plugs, floor, *start);
                landing && !start->source.accepts(Kind::escape))
                tour.startAt(*landing, start);

        std::map<std::size_t, std::vector<Stretch>> exitsByPart;
        for (const Stretch& exit : plugged ? floor.exits() : exits)
            if (const Tour::Entry* entry = tour.entryOf(exit.trapezoid))
                exitsByPart[entry->landing.trapezoid].push_back(exit);
        for (const auto& [trapezoid, goals] : exitsByPart) {
            const Tour::Entry* entry = tour.entryOf(trapezoid);
            reportEscape(*entry->start, tour.legsTo(entry, goals));
        }
    }

    void reportEscape(const Thing& start, std::vector<std::vector<Vec2>> legs) {
        Vec2 point = legs.back().back();
        std::string message =
            fmt::format("lets a body {} px wide walk off the map at {}", bodyWidth_, pointText(point));
        if (legs.size() > 1)
            message += ", after a teleport to " + pointText(legs.back().front());
        std::optional<double> width;
        if (const auto narrows = narrowestOf(level_, legs)) {
            point = middleOf(narrows->across);
            width = rounded(lengthOf(narrows->across));
            const Source &one = level_.sourceAt(*narrows->one, point),
                         &other = level_.sourceAt(*narrows->other, point);
            message +=
                fmt::format("; the way is narrowest, {} px, {}", numberText(*width),
                            &one == &other ? "in " + one.label()
                                           : fmt::format("between {} and {}", one.label(), other.label()));
        }
        findings_.add(Kind::escape, start.source, point, message, Escape{std::move(legs), width});
    }

    const Level& level_;
    const std::set<const Thing*>& misplaced_;
    Findings& findings_;
    Teleports teleports_;
    Floor floor_;
    Tour tour_;
    std::string bodyWidth_;
    std::vector<const Thing*> starts_; ///< Those with room for a body.
};

} // namespace

std::vector<Trapezoid> walk(const Level& level, const Job& job, const std::set<const Thing*>& misplaced,
                            Findings& findings) {
    return Walker(level, job, misplaced, findings).walk();
}

} // namespace cellbake::lint
