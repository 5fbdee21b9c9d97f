#include "format/tile_choice.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>

namespace cellbake {

bool IdRanges::contains(std::int64_t id) const {
    return std::any_of(begin(), end(), [&](IdRange range) { return range.first <= id && id <= range.last; });
}

std::optional<TileChoice> TileChoice::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos)
        return std::nullopt;
    TileChoice choice{std::string(text.substr(0, colon)), {}};
    for (const std::string& part : splitAt(text.substr(colon + 1), ',')) {
        const std::vector<std::string> ends = splitAt(part, '-');
        const auto first = parseInteger(trimmed(ends.front()));
        const auto last = trimmed(ends.back()).empty() ? IdRange::open : parseInteger(trimmed(ends.back()));
        if (ends.size() > 2 || !first || !last || *first > *last)
            return std::nullopt;
        choice.ids.push_back({*first, *last});
    }
    return choice;
}

std::string TileChoice::text() const {
    std::string text = glob;
    for (const IdRange& range : ids) {
        text += (&range == ids.data() ? ':' : ',') + std::to_string(range.first);
        if (range.last > range.first)
            text += '-' + (range.last >= IdRange::open ? "" : std::to_string(range.last));
    }
    return text;
}

bool isChosenTile(const std::vector<std::string>& values, const std::string& layer,
                  const std::string& tileset, int id) {
    return std::ranges::any_of(values, [&](const std::string& value) {
        const auto choice = TileChoice::parse(value);
        return choice && choice->ids.contains(id) &&
               (matchesGlob(choice->glob, tileset) || matchesGlob(choice->glob, layer + '/' + tileset));
    });
}

} // namespace cellbake
