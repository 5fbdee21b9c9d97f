#pragma once

#include <optional>
#include <string>

namespace cellbake::cli {

/// The text of a .tiled-project with a "Bake cells" command added, and every other byte as it was.
/// Nothing when it has the command already. `project` must be a JSON object; `name` is the file to blame.
std::optional<std::string> withBakeCommand(const std::string& project, const std::string& name,
                                           const std::string& program);

} // namespace cellbake::cli
