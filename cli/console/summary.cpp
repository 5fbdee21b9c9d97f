#include "console/summary.hpp"

namespace cellbake::cli {

Json errorJson(const Error& error) {
    return {{"file", error.file}, {"line", error.line}, {"message", error.message}};
}

std::string summary(bool ok, const char* key, Json items, const Remarks& remarks) {
    Json root{{"ok", ok && remarks.errors().empty()},
              {key, std::move(items)},
              {"errors", Json::array()},
              {"notes", remarks.notes()},
              {"leftOut", Json::array()}};
    for (const Error& error : remarks.errors())
        root["errors"].push_back(errorJson(error));
    for (const auto& [path, reason] : remarks.leftOut())
        root["leftOut"].push_back({{"input", displayName(path)}, {"reason", reason}});
    // A file's name need not be UTF-8, and escaping all but ASCII keeps C1 controls from a terminal.
    return root.dump(-1, ' ', true, Json::error_handler_t::replace);
}

} // namespace cellbake::cli
