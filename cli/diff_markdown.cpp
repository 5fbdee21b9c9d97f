#include "diff_report.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"

#include <fmt/format.h>

namespace cellbake::cli {
namespace {

using compare::Change;
using compare::Edit;
using Lines = std::vector<std::string>;

// A reviewer reads the summary, and GitHub shows at most 1 MiB of it.
constexpr std::size_t shownMaps = 20, shownItems = 10, shownEdits = 4, shownBytes = 60;

/// Moves `index` back to where a UTF-8 character starts.
std::size_t characterStart(std::string_view text, std::size_t index) {
    while (index > 0 && index < text.size() && (text[index] & 0xC0) == 0x80)
        --index;
    return index;
}

/// A code span, in which Markdown gives no character a meaning. Long text is cut to a part at `from`.
std::string code(std::string_view text, std::size_t from = 0, std::size_t most = shownBytes) {
    if (text.empty())
        return "(empty)";
    const std::size_t start = text.size() > most ? characterStart(text, from) : 0,
                      end = characterStart(text, start + most);
    const std::string shown =
        (start > 0 ? "…" : "") + printable(text.substr(start, end - start)) + (end < text.size() ? "…" : "");
    std::string fence = "`";
    while (shown.find(fence) != std::string::npos)
        fence += '`';
    // One space is stripped from each end of a span that has one at both.
    const bool isPadded = fence.size() > 1 || (shown.starts_with(' ') && !trimmed(shown).empty());
    return fmt::format("{0}{1}{2}{1}{0}", fence, isPadded ? " " : "", shown);
}

std::string wholeCode(std::string_view text) {
    constexpr std::size_t longestPath = 1024;
    return code(text, 0, longestPath);
}

std::string editText(const Edit& edit) {
    const auto& [field, before, after] = edit;
    if (!before && !after)
        return code(field) + " changed";
    // Of two long values, show where they part.
    constexpr std::size_t context = 16;
    std::size_t from = 0;
    if (before && after)
        from = std::size_t(
            std::mismatch(before->text.begin(), before->text.end(), after->text.begin(), after->text.end())
                .first -
            before->text.begin());
    const bool showsTypes = before && after && before->type != after->type;
    const auto valueText = [&](const std::optional<compare::Value>& value) {
        if (!value)
            return std::string("none");
        return code(value->text, from - std::min(from, context)) +
               (showsTypes ? " (" + code(value->type) + ")" : "");
    };
    return fmt::format("{} {} → {}", code(field), valueText(before), valueText(after));
}

std::string placeText(const Box& box) {
    const auto tenths = [](Vec2 v) { return Vec2{std::round(v.x * 10), std::round(v.y * 10)} * 0.1; };
    const Vec2 size = tenths(box.size());
    return "at " + pointText(tenths(box.min)) +
           (size == Vec2() ? "" : fmt::format(", {}×{}", numberText(size.x), numberText(size.y)));
}

double lengthOf(const std::vector<Segment>& segments) {
    double total = 0;
    for (const Segment& segment : segments)
        total += lengthOf(segment);
    return total;
}

std::string outlineText(const Change& change) {
    const double lost = lengthOf(change.lost), gained = lengthOf(change.gained);
    return std::max(lost, gained) < 0.05
               ? "a corner or an end moved slightly"
               : fmt::format("{:.1f} px of outline lost, {:.1f} px gained", lost, gained);
}

std::string subjectOf(const Change& change) {
    Lines words;
    if (!change.name.empty())
        words.push_back(code(change.name));
    if (change.id != 0)
        words.push_back(change.name.empty() ? fmt::format("object {}", change.id)
                                            : fmt::format("(id {})", change.id));
    else if (change.name.empty())
        words.emplace_back("an outline of tiles");
    if (!change.className.empty() && change.className != change.name)
        words.push_back("of class " + code(change.className));
    if (!change.layer.empty())
        words.push_back("on " + code(change.layer));
    return joinedWith(words, " ");
}

std::string changeText(const Change& change) {
    std::string text = fmt::format("{} {}", nameOf(change.kind), subjectOf(change));
    if (change.kind == Change::Kind::moved)
        text += fmt::format(" from {} to {}", pointText(change.before.min), pointText(change.after.min));
    else if (!change.place().empty())
        text += " " + placeText(change.place());
    Lines details;
    if (change.kind == Change::Kind::edited && !(change.lost.empty() && change.gained.empty()))
        details.push_back(outlineText(change));
    for (std::size_t i = 0; i < std::min(change.edits.size(), shownEdits); ++i)
        details.push_back(editText(change.edits[i]));
    if (change.edits.size() > shownEdits)
        details.push_back(fmt::format("and {} more", change.edits.size() - shownEdits));
    return details.empty() ? text : fmt::format("{}: {}", text, joinedWith(details, "; "));
}

std::string areaText(const compare::PixelArea& area) {
    const std::string when = !area.time        ? ", in animations that may show it only late"
                             : *area.time == 0 ? ""
                                               : fmt::format(", in an animation, first at {} ms", *area.time);
    return fmt::format("{} of {} {}{}", counted(std::size_t(area.pixels), "pixel"), code(area.plane),
                       placeText(Box::of(area.rect)), when);
}

std::string sizeText(std::uintmax_t before, std::uintmax_t after) {
    if (before == after)
        return fmt::format("Size: {}, as before.", bytesText(after));
    return fmt::format("Size: {} → {} ({}{}).", bytesText(before), bytesText(after),
                       after > before ? "+" : "−",
                       bytesText(std::max(before, after) - std::min(before, after)));
}

class Summary {
public:
    void paragraph(std::string text) {
        if (!lines.empty())
            lines.emplace_back();
        lines.push_back(std::move(text));
    }

    template <class Item, class Describe>
    void list(std::string_view title, const std::vector<Item>& items, const Describe& describe,
              std::size_t most = shownItems) {
        if (items.empty())
            return;
        paragraph(fmt::format("**{}** ({})", title, items.size()));
        for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
            lines.push_back("- " + describe(items[i]));
        if (items.size() > most)
            lines.push_back(fmt::format("- and {} more, which `--json` lists", items.size() - most));
    }

    void changesOf(const MapComparison& map) {
        std::vector<compare::PixelArea> areas = map.difference.areas;
        std::stable_sort(areas.begin(), areas.end(),
                         [](const auto& a, const auto& b) { return a.pixels > b.pixels; });
        list("Pixels", areas, areaText);
        for (const compare::Section& section : compare::sections)
            list(section.title, map.difference.*section.changes, changeText);
        list("Map", map.difference.map, editText);
        paragraph(sizeText(map.bytesBefore, map.bytesAfter) +
                  (map.picture.empty() ? "" : " Picture: " + wholeCode(displayName(map.picture)) + "."));
    }

    Lines lines;
};

std::string nameText(const MapComparison* map) {
    return wholeCode(!map->name.empty() ? map->name
                                        : displayName(map->after.empty() ? map->before : map->after));
}

} // namespace

Lines diffMarkdown(const std::vector<MapComparison>& maps, std::size_t errors) {
    std::vector<const MapComparison*> changed, added, removed;
    std::uintmax_t bytesBefore = 0, bytesAfter = 0;
    for (const MapComparison& map : maps) {
        bytesBefore += map.bytesBefore;
        bytesAfter += map.bytesAfter;
        if (!map.isSame())
            (map.before.empty() ? added : map.after.empty() ? removed : changed).push_back(&map);
    }
    const std::size_t differing = changed.size() + added.size() + removed.size();
    Summary summary;
    if (maps.empty())
        return {};
    if (differing == 0 && errors == 0) {
        summary.paragraph(fmt::format("No change that a game could tell{}. {}",
                                      maps.size() > 1 ? " in " + counted(maps.size(), "map") : "",
                                      sizeText(bytesBefore, bytesAfter)));
        return summary.lines;
    }
    if (maps.size() > 1 || changed.empty() || errors > 0)
        summary.paragraph(
            fmt::format("{} of {} changed{}. {}", differing, counted(maps.size(), "map"),
                        errors > 0 ? fmt::format(", and {} more could not be compared", errors) : "",
                        sizeText(bytesBefore, bytesAfter)));
    summary.list("Maps added", added, nameText, shownMaps);
    summary.list("Maps removed", removed, nameText, shownMaps);
    const auto rest = changed.begin() + std::ptrdiff_t(std::min(changed.size(), shownMaps));
    for (auto map = changed.begin(); map != rest; ++map) {
        summary.paragraph("### " + nameText(*map));
        summary.changesOf(**map);
    }
    summary.list("Other maps that changed", std::vector(rest, changed.end()), nameText, shownMaps);
    return summary.lines;
}

} // namespace cellbake::cli
