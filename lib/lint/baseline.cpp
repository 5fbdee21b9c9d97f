#include "lint/baseline.hpp"

#include "core/error.hpp"
#include "core/file_tree.hpp"
#include "core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace cellbake::lint {
namespace {

constexpr const char* versionKey = "cellbake-lint-baseline";
constexpr int baselineVersion = 1;

std::string lineOf(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

} // namespace

Baseline::Baseline(Path file) : file_(std::move(file)) {
    std::istringstream lines(readFileIfPossible(file_).value_or(""));
    std::set<Entry>* entries = nullptr;
    bool hasVersion = false;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        if (trimmed(line).empty())
            continue;
        const auto value = nlohmann::json::parse(line, nullptr, false);
        const auto fail = [&](const char* message) { throw Error(displayName(file_), number, message); };
        if (!hasVersion) {
            hasVersion = value.contains(versionKey);
            if (!hasVersion)
                fail("this is no baseline of lint; name another file, or delete this one");
            if (value.at(versionKey) != baselineVersion)
                fail("this baseline is from a later cellbake; upgrade to read it");
        } else if (value.is_string()) {
            entries = &byMap_[value.get<std::string>()];
        } else if (entries && value.is_array() && value.size() == Entry().size() &&
                   std::all_of(value.begin(), value.end(), std::mem_fn(&nlohmann::json::is_string))) {
            entries->insert(value.get<Entry>());
        } else {
            fail("this line is neither a map nor a finding; if a merge left it, delete it and keep both "
                 "sides");
        }
    }
}

std::string Baseline::nameOf(const Path& input) const {
    return relativeName(absolutePath(input), absolutePath(file_).parent_path());
}

Baseline::Entry Baseline::entryOf(const Path& input, const Finding& finding) {
    const Blame& blame = finding.blame;
    // Any start may be blamed for an escape, and a tile stays odd when its layer is renamed.
    const bool isOfMap = finding.kind == Kind::escape || finding.kind == Kind::oddTile;
    std::string subject = isOfMap ? "the map" : blame.identity();
    if (blame.file != displayName(input) && finding.kind != Kind::escape) // One map of a world.
        subject += " in " + utf8(pathFromUtf8(blame.file).filename());
    // An id is enough to tell an object by, and then its line need not change when it moves.
    const bool isUnique = blame.object != 0 && !isOfMap && finding.kind != Kind::nearMiss;
    const std::string place = isUnique || !finding.point
                                  ? ""
                                  : pointText({std::round(finding.point->x), std::round(finding.point->y)});
    return {std::string(lint::nameOf(finding.kind)), subject, finding.detail, place};
}

std::size_t Baseline::removeKnown(const Path& input, Findings& findings) const {
    const auto known = byMap_.find(nameOf(input));
    if (known == byMap_.end())
        return 0;
    std::set<Entry> unmet = known->second;
    std::erase_if(findings, [&](const Finding& finding) {
        const Entry entry = entryOf(input, finding);
        unmet.erase(entry);
        return known->second.contains(entry);
    });
    // Each entry that is left stands for one finding that is like it but for the place.
    std::erase_if(findings, [&](const Finding& finding) {
        Entry entry = entryOf(input, finding);
        entry.back().clear();
        const auto moved = unmet.lower_bound(entry);
        const bool isKnown =
            moved != unmet.end() && std::equal(entry.begin(), entry.end() - 1, moved->begin());
        if (isKnown)
            unmet.erase(moved);
        return isKnown;
    });
    return unmet.size();
}

void Baseline::replace(const Path& input, const Findings& findings) {
    std::set<Entry>& entries = byMap_[nameOf(input)] = {};
    for (const Finding& finding : findings)
        entries.insert(entryOf(input, finding));
}

void Baseline::write() const {
    const Path folder = absolutePath(file_).parent_path();
    FileFinder finder;
    std::string text = lineOf({{versionKey, baselineVersion}});
    // A map without findings has its line too, so that git sees changes to two maps as apart.
    for (const auto& [map, entries] : byMap_) {
        if (!finder.find(absolutePath(folder / pathFromUtf8(map))))
            continue;
        text += '\n' + lineOf(map);
        for (const Entry& entry : entries)
            text += "  " + lineOf(entry);
    }
    createFolders(folder);
    replaceUsersFile(file_, text);
}

} // namespace cellbake::lint
