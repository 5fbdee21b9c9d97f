#include "lint/doors.hpp"

#include "core/text.hpp"
#include "tiled/document.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>

namespace cellbake::lint {
namespace {

/// What a pattern's fields hold, by their names in braces.
using Fields = std::map<std::string_view, std::string_view>;

constexpr std::array<std::string_view, 6> fieldNames{"{map}", "{target}", "{x}", "{y}", "{column}", "{row}"};

/// Empty unless the pattern starts with a field.
std::string_view firstField(std::string_view pattern) {
    for (const std::string_view name : fieldNames)
        if (pattern.starts_with(name))
            return name;
    return {};
}

class PatternMatch {
public:
    Fields fields;

    /// A name or a `*` takes as little as it can, and a number as much.
    bool fits(std::string_view pattern, std::string_view text) {
        for (; !pattern.empty() && pattern[0] != '*' && firstField(pattern).empty();
             pattern.remove_prefix(1)) {
            if (!text.starts_with(pattern[0]))
                return false;
            text.remove_prefix(1);
        }
        if (pattern.empty())
            return text.empty();
        if (!tried_.emplace(pattern.size(), text.size()).second)
            return false;
        const std::string_view field = firstField(pattern),
                               rest = pattern.substr(field.empty() ? 1 : field.size());
        const bool isNumber = !field.empty() && field != "{map}" && field != "{target}";
        const std::size_t longest =
            isNumber ? std::min(text.find_first_not_of(" -.0123456789"), text.size()) : text.size();
        for (std::size_t i = 0; i <= longest; ++i) {
            const std::size_t size = isNumber ? longest - i : i;
            const std::string_view value = trimmed(text.substr(0, size));
            if ((field.empty() || (isNumber ? parseReal(value).has_value() : !value.empty())) &&
                fits(rest, text.substr(size))) {
                fields[field] = value;
                return true;
            }
        }
        return false;
    }

private:
    std::set<std::pair<std::size_t, std::size_t>> tried_; ///< Without it, several `*` could take for ever.
};

bool addFields(Fields& fields, std::string_view pattern, std::string_view text) {
    PatternMatch match;
    const bool fits = match.fits(pattern, trimmed(text));
    fields.merge(match.fields);
    return fits;
}

/// Whether `text` starts with the pattern's command: all before its first field, but for a folder.
bool hasCommandOf(std::string_view pattern, std::string_view text) {
    std::string_view command = pattern.substr(0, pattern.find('{'));
    if (command.ends_with('/'))
        command = command.substr(0, command.find_last_of(" (:") + 1);
    return PatternMatch().fits(std::string(command) + '*', trimmed(text));
}

bool isFilled(const Property& property, const std::string& glob) {
    return !trimmed(property.value).empty() && !(property.type == "object" && property.value == "0") &&
           matchesGlob(glob, property.name);
}

Door doorOf(const Property& property, Fields fields) {
    Door door{property, std::string(fields["{map}"]), {{}, std::string(fields["{target}"])}};
    door.landing.isInTiles = fields.contains("{column}");
    const auto x = parseReal(fields[door.landing.isInTiles ? "{column}" : "{x}"]),
               y = parseReal(fields[door.landing.isInTiles ? "{row}" : "{y}"]);
    if (x && y)
        door.landing.point = {*x, *y};
    return door;
}

/// Nothing when `property` is none of this link's.
std::optional<Door> doorBy(const Link& link, const Property& property, const Properties& beside) {
    const auto& [glob, pattern] = link.parts.front();
    if (!isFilled(property, glob) || !hasCommandOf(pattern, property.value))
        return std::nullopt;
    Fields fields;
    if (!addFields(fields, pattern, property.value))
        return Door{.property = property, .misfit = pattern};
    for (const Link::Part& part : std::span(link.parts).subspan(1))
        for (const Property& other : beside)
            if (isFilled(other, part.property))
                addFields(fields, part.pattern, other.value);
    return doorOf(property, fields);
}

/// A teleport's property may hold a point or a name, so it is two links, of which the first that fits counts.
std::vector<Link> linksOfTeleports(const std::vector<std::string>& globs) {
    std::vector<Link> links;
    for (const std::string& glob : globs) {
        if (const std::size_t comma = glob.find(','); comma != std::string::npos) {
            links.push_back({"*", {{glob.substr(0, comma), "{column}"}, {glob.substr(comma + 1), "{row}"}}});
            continue;
        }
        links.push_back({"*", {{glob, "{x},{y}"}}});
        links.push_back({"*", {{glob, "{target}"}}});
    }
    return links;
}

void addDoors(std::vector<Door>& doors, const Source& source, const Properties& properties,
              const std::vector<Link>& links) {
    for (const Property& property : properties) {
        addDoors(doors, source, property.members, links);
        std::optional<Door> best;
        for (const Link& link : links) {
            auto door = doorBy(link, property, properties);
            const bool isBetter = door && (!best || (!best->landing.isStated() && door->misfit.empty()));
            if (isBetter && source.matches({link.owner}))
                best = std::move(door);
        }
        if (best)
            doors.push_back(*best);
    }
}

} // namespace

Link parseLink(const std::string& text) {
    const auto refusal = [&] {
        return Error(fmt::format("\"{}\" must be MAP, MAP:TARGET, MAP:X,Y or MAP:X,Y:tiles with the names of "
                                 "properties, or PROPERTY=PATTERN with the fields {{map}}, {{target}}, {{x}} "
                                 "and {{y}}, or {{column}} and {{row}}",
                                 text));
    };
    std::string rest = text;
    const auto takeUpTo = [&](std::size_t end) {
        std::string taken(trimmed(rest.substr(0, end)));
        if (taken.empty() || end == rest.size() - 1)
            throw refusal();
        rest.erase(0, end == std::string::npos ? end : end + 1);
        return taken;
    };
    Link link;
    if (rest.find('/') < rest.find_first_of(":="))
        link.owner = takeUpTo(rest.find('/'));
    if (rest.find('=') < rest.find(':')) {
        link.parts.push_back({takeUpTo(rest.find('=')), {}});
        link.parts.back().pattern = rest;
        const auto has = [&](std::string_view field) { return rest.find(field) != std::string::npos; };
        const auto fieldCount = std::count_if(fieldNames.begin(), fieldNames.end(), has);
        if (fieldCount == 0 || fieldCount != std::count(rest.begin(), rest.end(), '{') ||
            has("{x}") != has("{y}") || has("{column}") != has("{row}"))
            throw refusal();
        return link;
    }
    link.parts.push_back({takeUpTo(rest.find(':')), "{map}"});
    const bool isInTiles = rest.ends_with(":tiles");
    if (isInTiles)
        rest.erase(rest.rfind(':'));
    const auto commas = std::count(rest.begin(), rest.end(), ',');
    if (rest.find(':') != std::string::npos || commas > 1 || (isInTiles && commas == 0))
        throw refusal();
    if (commas == 1)
        link.parts.push_back({takeUpTo(rest.find(',')), isInTiles ? "{column}" : "{x}"});
    if (!rest.empty())
        link.parts.push_back({std::string(trimmed(rest)), commas == 0 ? "{target}"
                                                          : isInTiles ? "{row}"
                                                                      : "{y}"});
    return link;
}

std::vector<Door> doorsOf(const Source& source, const Options& options) {
    std::vector<Door> doors;
    if (options.links.empty() && options.teleports.empty())
        return doors;
    Properties properties = source.properties();
    if (source.object)
        properties.push_back({"@name", "string", {}, source.object->name, {}});
    addDoors(doors, source, properties, options.links);
    // The target of a door is in the door's map, also when teleports name theirs by the same property.
    if (doors.empty())
        addDoors(doors, source, properties, linksOfTeleports(options.teleports));
    for (Door& door : doors)
        door.landing.map = source.map->path;
    return doors;
}

void MapNames::add(const Path& file, const std::string& nameInOutput) {
    files_.insert(file);
    for (const std::string& name :
         std::set{folded(nameInOutput), folded(utf8(file.stem())), folded(utf8(file.filename()))})
        byFoldedName_.emplace(name, file);
}

std::optional<Landing> MapNames::landingOf(const Door& door, const Path& input) const {
    Landing landing = door.landing;
    if (door.mapName.empty())
        return door.misfit.empty() ? std::optional(landing) : std::nullopt;
    const bool isFile = door.property.type == "file";
    const Path folder = absolutePath(isFile ? input : landing.map).parent_path();
    auto file = find(door.mapName, folder, isFile);
    if (const std::size_t comma = door.mapName.find(','); !file && comma != std::string::npos)
        file = find(door.mapName.substr(0, comma), folder, isFile);
    if (!file)
        return std::nullopt;
    landing.map = *file;
    return landing;
}

std::optional<Path> MapNames::find(const std::string& name, const Path& folder, bool isExact) const {
    for (const char* extension : {"", ".tmx", ".tmj", ".json", ".world"}) {
        auto file = finder_.find(tiled::referredPath(folder, name + extension));
        if (file && (files_.contains(*file) ||
                     (!isClosed_ && (tiled::mayBeMap(*file) ||
                                     tiled::kindByExtension(*file) == tiled::DocumentKind::world))))
            return file;
        if (isExact)
            return std::nullopt;
    }
    // A game may name maps from a folder of its own, so the path need only end alike.
    const Path path = tiled::referredPath({}, name).relative_path();
    const std::string ending = '/' + folded(utf8(path));
    const auto nearness = [&](const Path& file) {
        return std::distance(file.begin(),
                             std::mismatch(file.begin(), file.end(), folder.begin(), folder.end()).first);
    };
    std::optional<Path> nearest;
    for (auto [each, end] = byFoldedName_.equal_range(folded(utf8(path.filename()))); each != end; ++each) {
        const Path& file = each->second;
        const bool endsAlike = !path.has_parent_path() || folded(utf8(file)).ends_with(ending) ||
                               folded(utf8(Path(file).replace_extension())).ends_with(ending);
        if (endsAlike && (!nearest || nearness(file) > nearness(*nearest)))
            nearest = file;
    }
    return nearest;
}

} // namespace cellbake::lint
