// All that the two programs ask of CLI11, which is slow to compile and so is included only once.
#pragma once

#include "core/option.hpp"

#include <stdexcept>

namespace cellbake::cli {

struct Argument {
    std::string name; ///< "--jobs", "-o,--output", or without dashes for a positional one.
    std::string placeholder, help, group = "Options";
    bool isFlag = false, isList = false, isRequired = false;
    std::string excludes{}; ///< The name of an earlier one.
    /// If set, it gets the values while they are parsed, and what it throws passes through.
    std::function<void(const Texts&)> store{};
};

struct Usage {
    std::string program, summary, footer;
    std::string version{}; ///< What --version prints. Empty where there is no such flag.
    std::size_t helpColumn = 30;
    bool allowsWindowsStyle = true; ///< Such as /at:1,2, and only on Windows.
    std::vector<Argument> arguments{};
};

struct ParsedArguments {
    std::vector<Texts> values; ///< For each argument of the usage.
    std::string missing;       ///< The complaint, if a required one was not given.
};

struct BadUsage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Nothing when it has printed the help or the version. Throws BadUsage.
std::optional<ParsedArguments> parseArguments(const Usage& usage, Texts words);

} // namespace cellbake::cli
