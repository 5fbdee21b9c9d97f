// Finds the forms in which a game writes its doors, from the properties whose values name its maps.
#include "guess/suggestions.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cellbake {
namespace {

const Phrases doorWords{"map",      "dest*",     "target*", "to",          "level", "warp*",
                        "portal*",  "teleport*", "door*",   "exit*",       "next",  "link*",
                        "goto",     "room",      "scene",   "transition*", "entry", "entrance*",
                        "intermap", "stage",     "travel*", "gate*"};

/// One property of one object that names a map.
struct Mention {
    const ObjectFacts* object;
    const MapFacts* from;
    const MapFacts* to;
    bool hasExtension;
    std::string after; ///< What follows the name in the value.
};

/// Where the name stands.
struct Form {
    std::string property; ///< A glob, after the layer for `@name`.
    std::string before, extension;

    auto operator<=>(const Form&) const = default;
};

/// Two numbers after a name, such as ",24,6".
struct Coordinates {
    std::string firstGap, secondGap;
    Vec2 point;
    bool hasMore;
};

std::optional<Coordinates> coordinatesIn(std::string_view text) {
    const auto take = [&](const char* characters) {
        std::string taken(text.substr(0, text.find_first_not_of(characters)));
        text.remove_prefix(taken.size());
        return taken;
    };
    const std::string firstGap = take(" ,;:|"), x = take("-.0123456789"), secondGap = take(" ,;:|"),
                      y = take("-.0123456789");
    const auto first = parseReal(x), second = parseReal(y);
    if (firstGap.empty() || !first || !second)
        return std::nullopt;
    // A field takes the spaces round it, so one pattern fits "3,4" and "3, 4".
    const auto signOf = [](const std::string& gap) {
        return std::string(trimmed(gap).empty() ? gap : trimmed(gap));
    };
    return Coordinates{signOf(firstGap), signOf(secondGap), {*first, *second}, !text.empty()};
}

bool isOnGrid(Vec2 point, const MapFacts& map) {
    return point.x <= map.size.width && point.y <= map.size.height;
}

class DoorGuesser {
public:
    explicit DoorGuesser(const ProjectFacts& maps) : maps_(maps) {
        for (const MapFacts* map : maps) {
            byStem_.emplace(folded(utf8(map->path.stem())), map);
            fileNames_.insert(folded(utf8(map->path.filename())));
        }
        forEachValue([&](const MapFacts& map, const ObjectFacts& object, const std::string& property,
                         const std::string& value) {
            valuesOf_[property].push_back(value);
            findMention(map, object, property, value);
        });
        joinFolders();
    }

    std::vector<Suggestion> guess() const {
        std::vector<Suggestion> found;
        for (const auto& [form, mentions] : forms_) {
            if (!isDoor(form, mentions))
                continue;
            // A few doors that lack the landing which the others have are slips. More are a form of their
            // own.
            constexpr std::size_t habitCount = 3;
            std::vector<Mention> bare, longer;
            std::ranges::partition_copy(mentions, std::back_inserter(bare), std::back_inserter(longer),
                                        [](const Mention& one) { return one.after.empty(); });
            const bool areTwoForms = bare.size() >= habitCount && !longer.empty();
            for (const std::vector<Mention>& alike :
                 areTwoForms ? std::vector{longer, bare} : std::vector<std::vector<Mention>>{mentions})
                found.push_back({"link", linkOf(form, alike), counted(alike.size(), "door")});
        }
        return found;
    }

private:
    template <class Visit>
    void forEachValue(const Visit& visit) const {
        for (const MapFacts* map : maps_)
            for (const LayerFacts& layer : map->layers)
                for (const ObjectFacts& object : layer.objects) {
                    for (const Property& property : object.properties)
                        if (!trimmed(property.value).empty() &&
                            property.name.find_first_of("/:=") == std::string::npos)
                            visit(*map, object, withoutNumber(property.name),
                                  std::string(trimmed(property.value)));
                    for (const std::string& owner : {object.className, layer.name})
                        if (!object.name.empty() && owner.find_first_of("/:=") == std::string::npos &&
                            phraseIn(owner, doorWords))
                            visit(*map, object, folded(owner) + "/@name", object.name);
                }
    }

    /// Tries the whole value, since a name may have spaces, and then each word of it.
    void findMention(const MapFacts& map, const ObjectFacts& object, const std::string& property,
                     const std::string& value) {
        const auto tryPart = [&](std::size_t start, std::size_t end) {
            const std::string part = value.substr(start, end - start);
            const std::size_t file = part.find_last_of("/\\") + 1,
                              dot = std::min(part.find('.', file), part.size());
            const auto target = byStem_.find(folded(part.substr(file, dot - file)));
            if (target == byStem_.end())
                return false;
            // A game may name the file that it converts the map to.
            const std::string extension = part.substr(dot);
            const bool isOwn = extension.empty() || fileNames_.contains(folded(part.substr(file)));
            forms_[{property, value.substr(0, isOwn ? start : start + file), isOwn ? "" : extension}]
                .push_back({&object, &map, target->second, isOwn && !extension.empty(), value.substr(end)});
            return true;
        };
        constexpr const char* separators = " ,;:|()\"'";
        if (value.find_first_of(",;:|") == std::string::npos && value.find('.') >= value.rfind(' ') + 1 &&
            tryPart(0, value.size()))
            return;
        for (std::size_t start = 0, end = 0; start < value.size() && !property.ends_with("@name");
             start = end + 1)
            if (tryPart(start, end = std::min(value.find_first_of(separators, start), value.size())))
                return;
    }

    /// Forms that differ only in the folder become one, with the folder that they share.
    void joinFolders() {
        for (auto form = forms_.begin(); form != forms_.end() && std::next(form) != forms_.end();) {
            const Form first = form->first, second = std::next(form)->first;
            const auto shared = std::ranges::mismatch(first.before, second.before).in1 - first.before.begin();
            const std::string folder =
                first.before.substr(0, first.before.substr(0, std::size_t(shared)).rfind('/') + 1);
            if (first.property != second.property || first.extension != second.extension || folder.empty()) {
                ++form;
                continue;
            }
            std::vector<Mention> all = std::move(forms_.extract(first).mapped());
            std::ranges::copy(std::exchange(forms_.at(second), {}), std::back_inserter(all));
            forms_.erase(second);
            form = forms_.try_emplace({first.property, folder, first.extension}).first;
            std::ranges::copy(all, std::back_inserter(form->second));
        }
    }

    /// A song or a quest may be named like a map too.
    bool isDoor(const Form& form, const std::vector<Mention>& mentions) const {
        const auto most = [&](const auto& test) {
            return std::size_t(std::count_if(mentions.begin(), mentions.end(), test)) * 2 > mentions.size();
        };
        const std::vector<std::string>& values = valuesOf_.at(form.property);
        const auto alike =
            std::size_t(std::count_if(values.begin(), values.end(), [&](const std::string& value) {
                return value.starts_with(form.before);
            }));
        const bool namesFiles = most([](const Mention& one) {
            return one.hasExtension && (one.after.empty() || coordinatesIn(one.after));
        });
        return mentions.size() * 3 >= alike * 2 &&
               mentions.size() >= (form.before.empty() && namesFiles ? 1 : 2) &&
               form.before.find_first_of("*{") == std::string::npos &&
               most([](const Mention& one) { return one.from != one.to; }) &&
               (namesFiles || phraseIn(form.property + ' ' + form.before, doorWords));
    }

    static std::string linkOf(const Form& form, const std::vector<Mention>& mentions) {
        const bool isBare = std::all_of(mentions.begin(), mentions.end(),
                                        [](const Mention& one) { return one.after.empty(); });
        if (isBare && form.before.empty() && form.extension.empty())
            return form.property + landingBeside(mentions);
        std::optional<Coordinates> shape;
        std::size_t stated = 0, onGrid = 0;
        bool hasMore = false;
        for (const Mention& mention : mentions)
            if (const auto found = coordinatesIn(mention.after)) {
                shape = shape.value_or(*found);
                ++stated;
                onGrid += isOnGrid(found->point, *mention.to) ? 1 : 0;
                hasMore |= found->hasMore;
            }
        const std::string start = fmt::format("{}={}{{map}}{}", form.property, form.before, form.extension);
        if (!shape || stated * 10 < mentions.size() * 9) {
            const auto longer = std::find_if(mentions.begin(), mentions.end(),
                                             [](const Mention& one) { return !one.after.empty(); });
            return isBare ? start : start + longer->after.front() + '*';
        }
        const bool isInTiles = onGrid * 5 >= stated * 4;
        return fmt::format("{}{}{}{}{}{}", start, shape->firstGap, isInTiles ? "{column}" : "{x}",
                           shape->secondGap, isInTiles ? "{row}" : "{y}", hasMore ? "*" : "");
    }

    /// ":TARGET" or ":X,Y", if most of the doors have further properties that say where they lead.
    static std::string landingBeside(const std::vector<Mention>& mentions) {
        Counts votes, onGrid;
        for (const Mention& mention : mentions)
            for (const Property& property : mention.object->properties) {
                if (property.name.find_first_of(":,=/") != std::string::npos)
                    continue;
                if (folded(property.value) != folded(utf8(mention.to->path.stem())) &&
                    hasObject(*mention.to, property.value))
                    ++votes[property.name];
                for (const Property& other : mention.object->properties) {
                    const auto x = parseReal(property.value), y = parseReal(other.value);
                    const std::string first = folded(property.name), second = folded(other.name);
                    if (x && y && first.ends_with('x') && second == first.substr(0, first.size() - 1) + 'y') {
                        ++votes[property.name + ',' + other.name];
                        onGrid[property.name + ',' + other.name] += isOnGrid({*x, *y}, *mention.to) ? 1 : 0;
                    }
                }
            }
        const auto best = std::max_element(votes.begin(), votes.end(),
                                           [](const auto& a, const auto& b) { return a.second < b.second; });
        if (best == votes.end() || best->second * 3 < mentions.size() * 2)
            return "";
        return ':' + best->first + (onGrid[best->first] * 5 >= best->second * 4 ? ":tiles" : "");
    }

    static bool hasObject(const MapFacts& map, const std::string& name) {
        return !name.empty() &&
               std::any_of(map.layers.begin(), map.layers.end(), [&](const LayerFacts& layer) {
                   return std::any_of(layer.objects.begin(), layer.objects.end(),
                                      [&](const ObjectFacts& object) { return object.name == name; });
               });
    }

    const ProjectFacts& maps_;
    std::map<std::string, const MapFacts*> byStem_;
    std::set<std::string> fileNames_;
    std::map<std::string, std::vector<std::string>> valuesOf_;
    std::map<Form, std::vector<Mention>> forms_;
};

} // namespace

std::vector<Suggestion> suggestLinks(const ProjectFacts& maps) {
    return DoorGuesser(maps).guess();
}

} // namespace cellbake
