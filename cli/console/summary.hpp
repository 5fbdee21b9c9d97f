// What the --json of every command has in common.
#pragma once

#include "console/remarks.hpp"

#include <nlohmann/json.hpp>

namespace cellbake::cli {

using Json = nlohmann::ordered_json;

Json errorJson(const Error& error);

/// One line, with the command's own `items` under `key`.
std::string summary(bool ok, const char* key, Json items, const Remarks& remarks);

} // namespace cellbake::cli
