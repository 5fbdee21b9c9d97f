#include "diff_report.hpp"

#include "console/summary.hpp"
#include "core/text.hpp"

#include <functional>

namespace cellbake::cli {
namespace {

template <class Item>
Json listOf(const std::vector<Item>& items, Json (*toJson)(const Item&)) {
    Json list = Json::array();
    for (const Item& item : items)
        list.push_back(toJson(item));
    return list;
}

Json boxJson(const Box& box) {
    return {rounded(box.min.x), rounded(box.min.y), rounded(box.size().x), rounded(box.size().y)};
}

Json segmentJson(const Segment& segment) {
    return {rounded(segment.from.x), rounded(segment.from.y), rounded(segment.to.x), rounded(segment.to.y)};
}

Json editJson(const compare::Edit& edit) {
    Json entry{{"field", edit.field}};
    const auto put = [&](const std::string& side, const std::optional<compare::Value>& value) {
        if (value)
            entry[side] = value->text;
        if (value && !value->type.empty())
            entry[side + "Type"] = value->type;
    };
    put("old", edit.before);
    put("new", edit.after);
    return entry;
}

Json changeJson(const compare::Change& change) {
    Json entry{{"change", nameOf(change.kind)}};
    if (change.id != 0)
        entry["id"] = change.id;
    for (const auto& [key, text] : {std::pair("name", &change.name), std::pair("class", &change.className),
                                    std::pair("layer", &change.layer)})
        if (!text->empty())
            entry[key] = *text;
    if (!change.before.empty())
        entry["old"] = boxJson(change.before);
    if (!change.after.empty())
        entry["new"] = boxJson(change.after);
    if (!change.edits.empty())
        entry["edits"] = listOf(change.edits, editJson);
    if (!change.lost.empty())
        entry["lost"] = listOf(change.lost, segmentJson);
    if (!change.gained.empty())
        entry["gained"] = listOf(change.gained, segmentJson);
    return entry;
}

Json areaJson(const compare::PixelArea& area) {
    const Rect& rect = area.rect;
    return {{"plane", area.plane},
            {"rect", {rect.left, rect.top, rect.width(), rect.height()}},
            {"pixels", area.pixels},
            {"time", area.time ? Json(*area.time) : Json()}};
}

Json mapJson(const MapComparison& map) {
    const auto pathJson = [](const Path& path) { return path.empty() ? Json() : Json(displayName(path)); };
    const compare::Difference& difference = map.difference;
    Json entry{{"name", map.name},
               {"change", map.isSame()         ? "none"
                          : map.before.empty() ? "added"
                          : map.after.empty()  ? "removed"
                                               : "edited"},
               {"old", pathJson(map.before)},
               {"new", pathJson(map.after)},
               {"oldBytes", map.bytesBefore},
               {"newBytes", map.bytesAfter},
               {"picture", pathJson(map.picture)},
               {"areas", listOf(difference.areas, areaJson)}};
    for (const compare::Section& section : compare::sections)
        entry[section.key] = listOf(difference.*section.changes, changeJson);
    entry["map"] = listOf(difference.map, editJson);
    return entry;
}

} // namespace

std::string diffJson(const std::vector<MapComparison>& maps, const Remarks& remarks) {
    return summary(std::all_of(maps.begin(), maps.end(), std::mem_fn(&MapComparison::isSame)), "maps",
                   listOf(maps, mapJson), remarks);
}

} // namespace cellbake::cli
