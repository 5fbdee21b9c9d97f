// A project may have more maps than fit in memory. So they are read one by one, and only what the others need
// to know is kept: first where doors land, then what became of each landing, and how tiles are used.
#include "lint/lint.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "lint/checks.hpp"
#include "lint/doors.hpp"
#include "lint/odd_tiles.hpp"
#include "scene/projection.hpp"
#include "tiled/maps.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake::lint {
namespace {

/// What a map says of a landing in it.
struct Arrival {
    bool exists = true;
    std::string fault{}; ///< Such as "off the map".
    Box place{};         ///< Empty when it is not known.
};

/// A door that leads to a map of the project.
struct Departure {
    Blame blame;
    std::optional<Box> place;
    double tileSide = 0;
    Property property;
    Landing landing;
};

struct MapState {
    std::vector<Path> files; ///< The maps of a world.
    std::vector<Door> doors;
    std::set<Landing> incoming; ///< From other jobs.
    bool isNeeded = false, isSurveyed = false;
    std::map<Landing, Arrival> arrivals;
    std::multimap<std::size_t, Departure> departures; ///< By the job that they lead to.
    TileCensus census;
};

/// Finds the landings of one level.
class LandingFinder {
public:
    explicit LandingFinder(const Level& level) : level_(level) {
        for (const Source& source : level.sources.all()) {
            if (!source.object)
                continue;
            const tiled::Object& object = *source.object;
            byName_.emplace(object.name.empty() ? object.className : object.name, &source);
            byName_.emplace(std::to_string(object.id), &source);
        }
    }

    /// Adds to `origins` the places where a body can arrive. A door's own solid does not count against it.
    Arrival find(const Landing& landing, std::vector<Origin>& origins) const {
        const std::vector<Origin> places = placesOf(landing);
        Arrival arrival{.exists = !places.empty() || !landing.isStated()};
        bool isGood = false;
        for (const auto& [figure, source] : places) {
            if (figure.points.empty())
                continue;
            arrival.place.add(Box::around(figure.points));
            const bool isDoor = source->object && !doorsOf(*source, level_.options).empty();
            if (!level_.isOnMap(figure)) {
                arrival.fault = "off the map";
            } else if (const Source* solid =
                           isDoor ? nullptr : level_.solidOver(figure, level_.thingOf(*source))) {
                arrival.fault = "inside a solid: " + solid->label();
            } else {
                origins.push_back({figure, source});
                isGood = true;
            }
        }
        if (isGood)
            arrival.fault.clear();
        return arrival;
    }

private:
    /// A target that is a wall has no figure.
    std::vector<Origin> placesOf(const Landing& landing) const {
        const std::deque<Source>& all = level_.sources.all();
        const auto isMeant = [&](const tiled::Map& map) { return map.path == landing.map; };
        const auto map = std::find_if(level_.maps.begin(), level_.maps.end(), isMeant);
        const bool isWorld = map == level_.maps.end();
        std::vector<Origin> places;
        if (landing.point) {
            constexpr double far = limits::coordinate;
            Vec2 point = Box{{}, {}}.grown(far).nearest({landing.point->first, landing.point->second});
            if (landing.isInTiles) {
                const Point tile{int(std::floor(point.x)), int(std::floor(point.y))};
                point =
                    Projection(isWorld ? level_.maps.front() : *map).bounds(Rect::at(tile, {1, 1})).centre();
            } else if (!isWorld) {
                point = Projection(*map).objectsToScreen()(point);
            }
            places.push_back({{{isWorld ? point : point + map->position.vec()}}, &all.front()});
        } else if (landing.isStated()) {
            for (auto [each, end] = byName_.equal_range(landing.target); each != end; ++each)
                if (const Source* source = each->second; isWorld || source->map == &*map)
                    places.push_back(
                        {level_.thingOf(*source) ? level_.thingOf(*source)->figure : Figure(), source});
        }
        return places;
    }

    const Level& level_;
    std::multimap<std::string, const Source*> byName_;
};

class ProjectLinter {
public:
    ProjectLinter(Project project, Workers& workers)
        : jobs_(std::move(project.jobs)), isForPictures_(project.isForPictures), workers_(workers),
          names_(project.isClosed, *finder_) {}

    std::vector<Report> run() {
        const std::size_t asked = jobs_.size();
        connectMaps();
        reports_.resize(jobs_.size());
        const bool learnsTiles = std::any_of(jobs_.begin(), jobs_.end(), [](const Job& job) {
            return job.isLinted && !job.options.off.contains(Kind::oddTile);
        });
        workers_.forEach(jobs_.size(), [&](std::size_t i) {
            try {
                const bool countsTiles = learnsTiles && i < asked;
                if (jobs_[i].isLinted || states_[i].isNeeded || countsTiles)
                    survey(i, countsTiles);
            } catch (...) {
                reports_[i].error = std::current_exception();
            }
        });
        TileHabits habits;
        for (const MapState& state : states_)
            habits.learn(state.census);
        reports_.resize(asked);
        for (std::size_t i = 0; i < asked; ++i) {
            if (!jobs_[i].isLinted || reports_[i].error)
                continue;
            for (const auto& [to, departure] : states_[i].departures)
                judge(i, to, departure);
            habits.findOddTiles(states_[i].census, reports_[i].findings);
            tidy(reports_[i].findings, jobs_[i].options);
        }
        return std::move(reports_);
    }

private:
    /// Tells each map where the doors of the others land in it.
    void connectMaps() {
        const bool hasDoors = std::any_of(jobs_.begin(), jobs_.end(), [](const Job& job) {
            return !job.options.links.empty() || !job.options.teleports.empty();
        });
        // A second round reads the maps outside the project that doors led to. They get no names, so that a
        // door leads to the same map before and after.
        for (std::size_t first = 0; first < jobs_.size();) {
            const std::size_t end = jobs_.size();
            states_.resize(end);
            if (hasDoors)
                workers_.forEach(end - first, [&](std::size_t i) { readDoors(first + i); });
            for (std::size_t i = first; i < end; ++i) {
                if (first == 0)
                    names_.add(jobs_[i].input, jobs_[i].name);
                jobOf_[jobs_[i].input] = i;
                for (const Path& file : states_[i].files)
                    if (jobOf_.emplace(file, i).second && first == 0)
                        names_.add(file);
            }
            for (; first < end; ++first)
                for (const Door& door : std::exchange(states_[first].doors, {}))
                    connect(first, door);
        }
    }

    void readDoors(std::size_t index) {
        try {
            InputFiles files(finder_);
            Notes forBuild;
            const std::vector<tiled::Map> maps =
                tiled::readMaps(jobs_[index].input, files, workers_, forBuild);
            for (const tiled::Map& map : maps)
                states_[index].files.push_back(map.path);
            const Sources sources(maps);
            for (const Source& source : sources.all())
                for (Door& door : doorsOf(source, jobs_[index].options))
                    states_[index].doors.push_back(std::move(door));
        } catch (const Error&) {
            states_[index].doors.clear(); // Its survey, or its build, says what is wrong.
        }
    }

    void connect(std::size_t from, const Door& door) {
        const auto landing = names_.landingOf(door, jobs_[from].input);
        if (!landing || (!jobs_[from].isLinted && !jobOf_.contains(landing->map)))
            return;
        const auto [entry, isNew] = jobOf_.emplace(landing->map, jobs_.size());
        if (isNew) {
            jobs_.push_back({landing->map, {}, jobs_[from].bakeOptions, jobs_[from].options, false});
            states_.emplace_back();
        }
        if (entry->second != from) {
            states_[entry->second].incoming.insert(*landing);
            states_[entry->second].isNeeded |= jobs_[from].isLinted;
        }
    }

    Ways waysOf(std::size_t index, const Level& level) {
        MapState& state = states_[index];
        Ways ways;
        std::map<Landing, Jump> jumps;
        for (const Source& source : level.sources.all()) {
            for (const Door& door : doorsOf(source, level.options)) {
                const auto landing = names_.landingOf(door, jobs_[index].input);
                const auto to = landing ? jobOf_.find(landing->map) : jobOf_.end();
                const std::string value(trimmed(door.property.value));
                if (!landing && !isNamed(level.options.notMaps, value)) {
                    reports_[index].unknownMaps.emplace(value, door.mapName);
                    reports_[index].findings.push_back(dangling(
                        source.blame(), level.placeOf(source), door.property,
                        door.misfit.empty()
                            ? fmt::format("the map \"{}\", which the project does not have", door.mapName)
                            : fmt::format("\"{}\", which is not of the form {}", door.property.value,
                                          door.misfit)));
                } else if (to != jobOf_.end()) {
                    state.departures.emplace(to->second,
                                             Departure{source.blame(), level.placeOf(source),
                                                       double(source.tileSide()), door.property, *landing});
                }
                const Thing* thing = level.thingOf(source);
                if (to != jobOf_.end() && to->second == index) {
                    Jump& jump = jumps[*landing];
                    if (thing)
                        jump.entrances.push_back(thing);
                } else if (thing) {
                    ways.leaving.push_back(thing);
                }
            }
        }

        for (const Thing& thing : level.things)
            if (thing.isStart)
                ways.origins.push_back({thing.figure, &thing.source});
        reports_[index].hasStart = !ways.origins.empty();
        const LandingFinder finder(level);
        for (auto& [landing, jump] : jumps) {
            state.arrivals[landing] = finder.find(landing, jump.ends);
            ways.jumps.push_back(std::move(jump));
        }
        for (const Landing& landing : state.incoming)
            state.arrivals[landing] = finder.find(landing, ways.origins);
        // Where nothing says where the body comes in, it comes in by the doors that lead out.
        const bool areAllStated =
            std::all_of(state.incoming.begin(), state.incoming.end(), std::mem_fn(&Landing::isStated));
        if (!reports_[index].hasStart && (ways.origins.empty() || !areAllStated))
            for (const Thing* door : ways.leaving)
                ways.origins.push_back({door->figure, &door->source});
        return ways;
    }

    /// All that needs the map itself.
    void survey(std::size_t index, bool countsTiles) {
        const Job& job = jobs_[index];
        Report& report = reports_[index];
        InputFiles files(finder_);
        const Level level(job, files, images_, workers_);
        const Ways ways = waysOf(index, level);
        report.hasWalls = !level.edges.empty();
        report.isWalked = !ways.origins.empty();

        std::optional<Floor> floor;
        std::optional<Tour> tour;
        if (report.isWalked && (countsTiles || job.isLinted)) {
            tour.emplace(floor.emplace(level), ways.jumps);
            for (const auto& [figure, source] : ways.origins)
                if (const auto spot = floor->landing(figure))
                    tour->startAt(*spot, source);
        }
        if (countsTiles)
            states_[index].census =
                countTiles(level, job.bakeOptions, tour && tour->isStarted() ? &*tour : nullptr);
        if (job.isLinted)
            check(job, level, ways, tour ? &*tour : nullptr, report);
        states_[index].isSurveyed = true;
    }

    void check(const Job& job, const Level& level, const Ways& ways, const Tour* tour, Report& report) const {
        const auto wants = [&](Kind kind) { return !job.options.off.contains(kind); };
        if (wants(Kind::nearMiss))
            findNearMisses(level, report.findings);
        if (wants(Kind::dangling))
            findDangling(level, job.input, *finder_, report.findings);
        findMisplaced(level, tour, report.findings);
        for (const std::string& glob : job.options.reach)
            if (std::any_of(level.things.begin(), level.things.end(),
                            [&](const Thing& thing) { return thing.source.matches({glob}); }))
                report.matchedReach.insert(glob);
        if (!tour || !tour->isStarted())
            return;
        if (wants(Kind::escape))
            findEscapes(level, *tour, ways, report.findings);
        const std::deque<Trapezoid>& all = tour->floor().region().trapezoids();
        for (std::size_t i = 0; i < all.size() && isForPictures_; ++i)
            if (tour->entryOf(i))
                report.reached.push_back(all[i]);
    }

    void judge(std::size_t from, std::size_t to, const Departure& door) {
        if (!states_[to].isSurveyed) // A map that cannot be read is given the benefit of the doubt.
            return;
        const Landing& landing = door.landing;
        const Arrival& arrival = states_[to].arrivals.at(landing);
        const std::string map = displayName(landing.map);
        const auto point = door.place ? std::optional(door.place->centre()) : std::nullopt;
        const std::string detail = door.property.name + '=' + door.property.value;
        Findings& findings = reports_[from].findings;
        if (!arrival.exists) {
            findings.push_back(dangling(door.blame, door.place, door.property,
                                        fmt::format("\"{}\", which {} does not have", landing.target, map)));
        } else if (!arrival.fault.empty()) {
            const std::string place = !landing.point
                                          ? '"' + landing.target + '"'
                                          : (landing.isInTiles ? "tile " : "") +
                                                pointText({landing.point->first, landing.point->second});
            findings.push_back({Kind::landing, door.blame, point,
                                fmt::format("leads to {} in {}, which lies {}", place, map, arrival.fault),
                                detail + ' ' + place});
        } else if (const WayBack wanted = jobs_[from].options.wayBack;
                   wanted != WayBack::none && to != from && !hasWayBack(from, to, door, wanted)) {
            findings.push_back(
                {Kind::oneWay, door.blame, point,
                 fmt::format("leads to {}, which has no door {}", map,
                             wanted == WayBack::map ? "back" : "by that landing that leads back to this one"),
                 detail});
        }
    }

    bool hasWayBack(std::size_t from, std::size_t to, const Departure& door, WayBack wanted) const {
        const auto landsBy = [&](std::size_t job, const Landing& landing, const Departure& other) {
            constexpr double nearTiles = 1.5; // From the middle of a tile, that leaves one tile between.
            const Box& place = states_[job].arrivals.at(landing).place;
            return place.empty() || !other.place ||
                   other.place->grown(nearTiles * other.tileSide).touches(place);
        };
        const auto [first, end] = states_[to].departures.equal_range(from);
        return std::any_of(first, end, [&](const auto& back) {
            return wanted == WayBack::map ||
                   (landsBy(to, door.landing, back.second) && landsBy(from, back.second.landing, door));
        });
    }

    static void tidy(Findings& findings, const Options& options) {
        // A door whose file is missing is found both as a door and as a file.
        std::set<std::tuple<std::string, int, std::string, std::string>> known;
        std::erase_if(findings, [&](const Finding& finding) {
            const Blame& blame = finding.blame;
            return options.off.contains(finding.kind) || blame.accepted[std::size_t(finding.kind)] ||
                   (finding.kind == Kind::dangling &&
                    !known.emplace(blame.file, blame.line, blame.identity(), finding.detail).second);
        });
        std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
            return std::tie(a.blame.file, a.blame.line, a.blame.object) <
                   std::tie(b.blame.file, b.blame.line, b.blame.object);
        });
    }

    std::vector<Job> jobs_;
    bool isForPictures_;
    Workers& workers_;
    std::shared_ptr<FileFinder> finder_ = std::make_shared<FileFinder>();
    static constexpr std::size_t keptImageBytes = 64 << 20;
    SourceImages images_{keptImageBytes, MissingImages::areBlank};
    MapNames names_;
    std::map<Path, std::size_t> jobOf_; ///< By each file that a door may name.
    std::deque<MapState> states_;
    std::vector<Report> reports_;
};

} // namespace

std::vector<Report> lint(Project project, Workers& workers) {
    return ProjectLinter(std::move(project), workers).run();
}

} // namespace cellbake::lint
