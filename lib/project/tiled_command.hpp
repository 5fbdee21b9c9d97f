// The commands that `init` gives to Tiled. Tiled's src/tiled/command.cpp says how it reads and runs them.
#pragma once

#include <string>
#include <vector>

namespace cellbake {

struct TiledCommands {
    /// The text of the .tiled-project with our commands, and every other byte as it was.
    std::string project;
    std::vector<std::string> added{}; ///< Each with its key, such as `"Bake cells" (F6)`.
    std::vector<std::string> notes{}; ///< About ours that it had already.
};

/// `project` must be a JSON object; `name` is the file to blame. `program` is how Tiled can start cellbake.
TiledCommands withOurCommands(const std::string& project, const std::string& name,
                              const std::string& program);

} // namespace cellbake
