#include "lint/teleports.hpp"

#include "core/text.hpp"
#include "scene/projection.hpp"
#include "tiled/document.hpp"

namespace cellbake::lint {
namespace {

std::vector<std::string> usualTeleports() {
    return {"tar", "target*", "dest", "destination*", "to", "tele*", "warp*", "dest_x,dest_y"};
}

/// Whether it looks like the map of a door, in a project that has not said which property that is.
bool namesMap(const Property& property) {
    static const BakeOptions::Names usual{"map",       "*_map",   "*-map", "destmap",
                                          "targetmap", "nextmap", "tomap"};
    const bool isMapFile = property.type == "file" &&
                           tiled::kindByExtension(pathFromUtf8(property.value)) == tiled::DocumentKind::map;
    return isMapFile || (property.type != "bool" && !property.value.empty() && isNamed(usual, property.name));
}

} // namespace

Teleports::Teleports(const Level& level, const Job& job)
    : level_(level), job_(job), globs_(job.options.teleports.value_or(usualTeleports())) {
    for (const Thing& thing : level.things) {
        byName_.emplace(thing.name(), &thing);
        byId_.emplace(thing.entity.id, &thing);
    }
    for (const Thing& thing : level.things) {
        if (leadsAway(thing)) {
            leaving.push_back(&thing);
            continue;
        }
        for (const Door& door : doorsOf(thing.entity.properties, job.options.links))
            if (door.target)
                addNamed(thing, door.target->value);
        for (const Property& property : thing.entity.properties)
            addByProperty(thing, property);
        for (const std::string& glob : globs_)
            if (const std::size_t comma = glob.find(','); comma != std::string::npos)
                addByTile(thing, glob.substr(0, comma), glob.substr(comma + 1));
    }

    std::set<std::string> targets = job.project.targetsIn(job.input);
    for (const auto& [map, ground] : level.grounds)
        targets.merge(job.project.targetsIn(map->path));
    for (const Thing& thing : level.things)
        if (const auto [name, id] = namesOf(*thing.source.object);
            targets.contains(name) || targets.contains(id))
            arrivals.push_back(&thing);
}

bool Teleports::leadsAway(const Thing& thing) const {
    const auto isElsewhere = [&](const Property& name) {
        const auto file = job_.project.find(name, thing.source.map->path, job_.input);
        return file != job_.input &&
               std::none_of(level_.grounds.begin(), level_.grounds.end(),
                            [&](const auto& ground) { return ground.first->path == file; });
    };
    const Properties& properties = thing.entity.properties;
    const std::vector<Door> doors = doorsOf(properties, job_.options.links);
    if (!job_.options.links.empty())
        return std::any_of(doors.begin(), doors.end(),
                           [&](const Door& door) { return door.map && isElsewhere(*door.map); });
    return std::any_of(properties.begin(), properties.end(),
                       [&](const Property& property) { return namesMap(property) && isElsewhere(property); });
}

void Teleports::addNamed(const Thing& entrance, const std::string& name) {
    auto [each, end] = byName_.equal_range(name);
    level_.effort.spend(std::distance(each, end) * stepsPerCrossing);
    for (; each != end; ++each)
        within.push_back({&entrance, &each->second->figure});
}

void Teleports::addByProperty(const Thing& entrance, const Property& property) {
    for (const Property& member : property.members)
        addByProperty(entrance, member);
    const bool isChosen = isNamed(globs_, property.name);
    if (property.type == "object") {
        if (const auto target = byId_.find(std::stoi(property.value));
            target != byId_.end() && (isChosen || !job_.options.teleports))
            within.push_back({&entrance, &target->second->figure, !isChosen});
        return;
    }
    if (!isChosen || property.value.empty())
        return;
    const std::string_view text = property.value;
    const std::size_t comma = std::min(text.find(','), text.size() - 1);
    const auto x = parseReal(trimmed(text.substr(0, comma))), y = parseReal(trimmed(text.substr(comma + 1)));
    if (x && y)
        addPoint(entrance, {*x, *y});
    else
        addNamed(entrance, property.value);
}

void Teleports::addByTile(const Thing& entrance, const std::string& columnName, const std::string& rowName) {
    const auto indexIn = [&](const std::string& name) -> std::optional<int> {
        const Property* property = findProperty(entrance.entity.properties, name);
        const auto index = property ? parseInteger(property->value) : std::nullopt;
        return index && *index >= -limits::coordinate && *index <= limits::coordinate
                   ? std::optional(int(*index))
                   : std::nullopt;
    };
    if (const auto column = indexIn(columnName), row = indexIn(rowName); column && row)
        addPoint(entrance,
                 Projection(*entrance.source.map).bounds(Rect::at({*column, *row}, {1, 1})).centre());
}

void Teleports::addPoint(const Thing& entrance, Vec2 inMap) {
    within.push_back(
        {&entrance, &points_.emplace_back(Figure{{inMap + entrance.source.map->position.vec()}})});
}

} // namespace cellbake::lint
