// Reads a command line into the fields of a command's options.
#pragma once

#include "project/settings.hpp"

namespace cellbake::cli {

using Words = std::vector<std::string>;

enum ExitStatus { done = 0, faultFound = 1, failed = 2 };

/// Thrown once --help has been answered.
struct HelpShown {};

struct Command {
    std::string_view name, summary, examples;
    std::function<int(const Command& command, const Words& words)> run;
    const char* jsonList = nullptr; ///< The key of the results that --json prints. Null without that option.
};

/// Gives the names of the options that were given. Throws an Error for bad usage, and HelpShown after --help.
std::set<std::string, std::less<>> parseCommandLine(const Command& command, Words words,
                                                    const Options& options);

/// For a command that works on a project's maps. It takes the rows of the table that `obeyer`, one of
/// `commands`, obeys, and its `own`, which cellbake.toml cannot set.
Request parseRequest(const Command& command, const Words& words, unsigned obeyer, const Options& own = {});

/// --config and --no-config.
Options configOptions(Request& request);

/// What part of a map is drawn, and how large.
struct View {
    std::optional<Rect> rect;
    std::optional<double> scale;
};

/// --rect and --scale. They are refused without the option `picture`, if one is named.
Options viewOptions(View& view, std::string_view picture = "");

Options operator+(Options options, const Options& more);

} // namespace cellbake::cli
