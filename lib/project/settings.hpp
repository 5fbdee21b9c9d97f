// From what a command was given, and cellbake.toml, to the settings of each map.
#pragma once

#include "core/option.hpp"
#include "format/names.hpp"
#include "format/options.hpp"
#include "lint/options.hpp"
#include "project/plan.hpp"

namespace cellbake {

/// All that cellbake.toml can set.
struct Settings {
    BakeOptions options{}; ///< Its image roots are still relative to the working directory.
    lint::Options lint{};
    bool tmx = false, pack = false;
    Path output{}, depfile{}, stamp{};
    int jobs = 0;
    bool json = false, watch = false;
};

/// The whole table of options, in the order of --help.
Options optionsOf(Settings& to);

/// Two of its rows, which other commands have too.
Option jobsOption(int& jobs);
Option jsonOption(bool& json);

/// What a command asks for, before cellbake.toml is read.
struct Request {
    std::vector<Path> inputs{}; ///< None for all of the project.
    Settings settings{};
    std::set<std::string, std::less<>> given{}; ///< The options of `settings` that win over cellbake.toml.
    Path config{};                              ///< Empty for the nearest cellbake.toml.
    bool ignoresConfig = false;
    bool needsOutput = true;      ///< False for a command that only reads maps.
    std::optional<Stage> stage{}; ///< Nothing for all of them.
};

/// A request together with its cellbake.toml.
class Setup {
public:
    /// Throws an Error for a fault in the file, and when neither names an input or an output.
    explicit Setup(Request asked);
    /// With `config` in place of the file.
    Setup(Request asked, Config config);

    /// The settings of a map that these [[map]] tables cover. The request wins over a table, a later table
    /// over an earlier one, and a table over the top of the file.
    Settings settingsFor(const std::vector<std::size_t>& tables) const;

    Request request;
    Settings settings; ///< Without any table.
    PlanRequest plan;
    /// Where the search for a cellbake.toml began. Empty when the request names the file, or wants none.
    Path configSearchStart;

private:
    void take(std::optional<Config> config);
    Settings merged(const std::vector<std::size_t>& tables) const;
};

} // namespace cellbake
