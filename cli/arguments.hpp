// What each command is asked to do. arguments.cpp is the only file that parses the command line.
#pragma once

#include "core/files.hpp"
#include "format/names.hpp"
#include "format/options.hpp"

#include <functional>

namespace cellbake::cli {

using Words = std::vector<std::string>;

enum ExitStatus { done = 0, faultFound = 1, failed = 2 };

/// Thrown once --help has been answered.
struct HelpShown {};

struct Command {
    std::string_view name, summary, examples;
    std::function<int(const Command& command, const Words& words)> run;
};

struct BuildArguments {
    std::vector<Path> inputs;
    Path output;
    BakeOptions options; ///< Its image roots are still relative to the working directory.
    int jobs = 0;
    bool json = false, watch = false, tmx = false;
    Path depfile, stamp;
    std::optional<Path> config;
    /// Set when the output folder is the one of cellbake.toml: all that belongs there.
    std::vector<Path> projectInputs;
};

struct ViewArguments {
    std::optional<Rect> rect;
    std::optional<double> scale;
    int jobs = 0;
};

struct VerifyArguments {
    Path folder; ///< Empty for the project of cellbake.toml.
    std::vector<Path> sources;
    Path picture;
    ViewArguments view;
    bool json = false;
};

struct RenderArguments {
    Path folder, picture;
    std::int64_t time = 0;
    ViewArguments view;
};

// Each throws an Error for bad usage.
BuildArguments parseBuild(const Command& command, const Words& words);
VerifyArguments parseVerify(const Command& command, const Words& words);
RenderArguments parseRender(const Command& command, const Words& words);
Path parseInit(const Command& command, const Words& words);

} // namespace cellbake::cli
