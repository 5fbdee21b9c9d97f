#include "summary.hpp"

#include <nlohmann/json.hpp>

namespace cellbake::cli {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(const Error& error) {
    return {{"file", error.file}, {"line", error.line}, {"message", error.message}};
}

std::string summary(bool ok, const char* key, Json items, const std::vector<Error>& errors) {
    Json root{{"ok", ok && errors.empty()}, {key, std::move(items)}, {"errors", Json::array()}};
    for (const Error& error : errors)
        root["errors"].push_back(toJson(error));
    // A file's name need not be UTF-8.
    return root.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string buildJson(const std::vector<Outcome>& outcomes, const std::vector<Error>& errors) {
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
    return summary(ok, "maps", std::move(maps), errors);
}

std::string verifyJson(const std::vector<FolderFindings>& folders, const std::vector<Error>& errors) {
    Json list = Json::array();
    for (const auto& [folder, findings] : folders) {
        for (const Finding& finding : findings) {
            Json entry{{"kind", finding.kind}, {"folder", displayName(folder)}, {"file", finding.file}};
            if (const auto name = parseFileName(finding.file); name && name->hasCell())
                entry["cell"] = {name->cell.column, name->cell.row};
            if (finding.object != 0)
                entry["object"] = finding.object;
            if (finding.point)
                entry["point"] = {finding.point->x, finding.point->y};
            entry["message"] = finding.message;
            list.push_back(std::move(entry));
        }
    }
    const bool ok = list.empty();
    return summary(ok, "findings", std::move(list), errors);
}

} // namespace cellbake::cli
