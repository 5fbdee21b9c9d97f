#include "commands.hpp"
#include "console/summary.hpp"
#include "core/text.hpp"
#include "project/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake::cli {
namespace {

using TableRow = std::array<std::string, 5>;

TableRow rowOf(const LayerSummary& layer) {
    Texts holds, becomes;
    for (const auto& [noun, count] : layer.holds)
        holds.push_back(counted(count, noun));
    for (const auto& [role, maps] : layer.becomes) {
        const std::string_view name = roleNames.at(std::size_t(role));
        becomes.push_back(maps == layer.maps ? std::string(name) : fmt::format("{} in {}", name, maps));
    }
    const auto listed = [](const auto& texts) { return joinedWith(texts, ", "); };
    return {layer.name, std::to_string(layer.maps), holds.empty() ? "nothing" : listed(holds),
            becomes.empty() ? "nothing" : listed(becomes), listed(layer.decidedBy)};
}

Json toJson(const LayerSummary& layer) {
    constexpr std::array<std::string_view, 3> kindNames{"tiles", "objects", "image"};
    Json becomes = Json::object();
    for (const auto& [role, maps] : layer.becomes)
        becomes[std::string(roleNames.at(std::size_t(role)))] = maps;
    return {{"name", layer.name}, {"kind", kindNames.at(std::size_t(layer.kind))},
            {"maps", layer.maps}, {"holds", layer.holds},
            {"becomes", becomes}, {"decidedBy", layer.decidedBy}};
}

void noteMaps(const char* lack, const std::vector<Path>& maps, std::size_t all, Remarks& remarks) {
    constexpr std::size_t mostNamed = 3;
    Texts names(maps.size());
    std::transform(maps.begin(), maps.end(), names.begin(), displayName);
    if (!maps.empty())
        remarks.note(fmt::format("{} in {} of {}: {}", lack, maps.size(), counted(all, "map"),
                                 shortList(names, mostNamed)));
}

} // namespace

void tellInspection(const Inspection& inspection, Console& console, Remarks& remarks) {
    std::vector<TableRow> rows{{"layer", "maps", "holds", "becomes", "decided by"}};
    std::transform(inspection.layers.begin(), inspection.layers.end(), std::back_inserter(rows), rowOf);
    // A long cell pushes only its own row out of line.
    constexpr std::size_t widest = 36;
    std::array<std::size_t, 5> widths{};
    for (const TableRow& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths.at(i) = std::max(widths.at(i), row.at(i).size() <= widest ? row.at(i).size() : 0);
    for (const TableRow& row : rows) {
        const std::string line = fmt::format("{:{}}  {:>{}}  {:{}}  {:{}}  {}", row[0], widths[0], row[1],
                                             widths[1], row[2], widths[2], row[3], widths[3], row[4]);
        console.say(line.substr(0, line.find_last_not_of(' ') + 1));
    }
    noteMaps("nothing blocks", inspection.mapsWithoutWalls, inspection.maps, remarks);
    noteMaps("nothing is drawn", inspection.mapsWithoutPicture, inspection.maps, remarks);
}

int runInspect(const Command& command, const Words& words) {
    const Setup setup(parseRequest(command, words, commands::inspect));
    Console console(setup.settings.json);
    Remarks remarks(console);
    Workers workers(setup.settings.jobs);
    const Inspection inspection = inspect(planJobs(setup, workers, remarks), workers);
    tellInspection(inspection, console, remarks);
    for (const Error& error : inspection.errors)
        remarks.error(error);
    if (setup.settings.json) {
        Json layers = Json::array();
        for (const LayerSummary& layer : inspection.layers)
            layers.push_back(toJson(layer));
        console.printJson(summary(true, "layers", std::move(layers), remarks));
    }
    return remarks.errors().empty() ? done : failed;
}

} // namespace cellbake::cli
