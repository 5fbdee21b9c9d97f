#pragma once

#include <optional>
#include <string>

namespace cellbake {

/// The text of a .tiled-project with our commands added, and every other byte as it was.
/// Nothing when it has them already. `project` must be a JSON object; `name` is the file to blame.
std::optional<std::string> withOurCommands(const std::string& project, const std::string& name,
                                           const std::string& program);

} // namespace cellbake
