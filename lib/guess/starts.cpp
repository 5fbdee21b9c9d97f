// Finds the entities at which the player starts.
#include "guess/suggestions.hpp"

#include "core/name_words.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// The objects that one value of `start` would take.
struct StartLabel {
    std::size_t objects = 0;
    std::set<const MapFacts*> maps;
    int rank = 0;
};

std::map<std::string, StartLabel> startLabelsOf(const ProjectFacts& maps) {
    std::map<std::string, StartLabel> labels;
    for (const MapFacts* map : maps)
        for (const LayerFacts& layer : map->layers)
            for (const ObjectFacts& object : layer.objects) {
                const std::string& own = object.name.empty() ? object.className : object.name;
                for (const std::string& text : std::set{own.empty() ? layer.name : own, object.className}) {
                    // The only object of a layer for starts is one, whatever it is called.
                    const bool isAlone = layer.objects.size() == 1 && text == own && !own.empty();
                    const int rank = std::max(startRank(text), isAlone && startRank(layer.name) > 0 ? 1 : 0);
                    if (rank == 0)
                        continue;
                    StartLabel& label = labels[text];
                    ++label.objects;
                    label.maps.insert(map);
                    label.rank = std::max(label.rank, rank);
                }
            }
    return labels;
}

} // namespace

std::vector<Suggestion> suggestStarts(const ProjectFacts& maps) {
    std::multimap<std::tuple<bool, std::size_t, int>, std::pair<std::string, StartLabel>, std::greater<>>
        ranked;
    for (const auto& [text, label] : startLabelsOf(maps)) {
        // What a map has many of is rather where its monsters appear.
        const bool isLikely =
            label.objects <= label.maps.size() * 2 || nameWords(text).find("spawn") == std::string::npos;
        ranked.emplace(std::tuple(isLikely, label.maps.size(), label.rank), std::pair(text, label));
    }
    std::vector<Suggestion> found;
    std::set<const MapFacts*> started;
    for (const auto& [score, entry] : ranked) {
        const auto& [text, label] = entry;
        const bool isLikely = std::get<bool>(score);
        // Beside the start of a map, a second label is something else.
        if (std::ranges::any_of(label.maps, [&](const MapFacts* map) { return started.contains(map); }) ||
            (!isLikely && !found.empty()))
            continue;
        started.insert(label.maps.begin(), label.maps.end());
        found.push_back(
            {"start", text,
             fmt::format("{} in {}", counted(label.objects, "object"), counted(label.maps.size(), "map")),
             isLikely});
    }
    return found;
}

} // namespace cellbake
