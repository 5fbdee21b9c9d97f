#include "summary.hpp"

#include "summary_json.hpp"

namespace cellbake::cli {
namespace {

Json toJson(const Error& error) {
    return {{"file", error.file}, {"line", error.line}, {"message", error.message}};
}

} // namespace

std::string summary(bool ok, const char* key, Json items, const Remarks& remarks) {
    Json root{{"ok", ok && remarks.errors().empty()},
              {key, std::move(items)},
              {"errors", Json::array()},
              {"notes", remarks.notes()},
              {"leftOut", Json::array()}};
    for (const Error& error : remarks.errors())
        root["errors"].push_back(toJson(error));
    for (const auto& [path, reason] : remarks.leftOut())
        root["leftOut"].push_back({{"input", displayName(path)}, {"reason", reason}});
    // A file's name need not be UTF-8, and escaping all but ASCII keeps C1 controls from a terminal.
    return root.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string buildJson(const std::vector<Outcome>& outcomes, const Remarks& remarks) {
    Json maps = Json::array();
    bool ok = true;
    for (const Outcome& outcome : outcomes) {
        const OutputChanges& changes = outcome.report.changes;
        Json map{{"input", displayName(outcome.job.input)},
                 {"output", displayName(outcome.job.output)},
                 {"ok", !outcome.error},
                 {"files", changes.files},
                 {"written", changes.written},
                 {"removed", changes.removed},
                 {"bytes", changes.bytes},
                 {"notes", outcome.notes},
                 {"milliseconds", Json::object()}};
        for (const auto& [step, milliseconds] : outcome.report.milliseconds)
            map["milliseconds"][step] = std::round(milliseconds * 10) / 10;
        if (outcome.error)
            map["error"] = toJson(*outcome.error);
        ok = ok && !outcome.error;
        maps.push_back(std::move(map));
    }
    return summary(ok, "maps", std::move(maps), remarks);
}

std::string verifyJson(const std::vector<FolderFindings>& folders, const Remarks& remarks) {
    Json list = Json::array();
    for (const auto& [folder, findings] : folders) {
        for (const Finding& finding : findings) {
            Json entry{{"kind", finding.kind}, {"folder", displayName(folder)}, {"file", finding.file}};
            if (const auto name = parseListedName(finding.file); name.hasCell())
                entry["cell"] = {name.cell.column, name.cell.row};
            if (finding.object != 0)
                entry["object"] = finding.object;
            if (finding.point)
                entry["point"] = {finding.point->x, finding.point->y};
            if (!finding.map.empty())
                entry["map"] = finding.map;
            entry["message"] = finding.message;
            list.push_back(std::move(entry));
        }
    }
    const bool ok = list.empty();
    return summary(ok, "findings", std::move(list), remarks);
}

} // namespace cellbake::cli
