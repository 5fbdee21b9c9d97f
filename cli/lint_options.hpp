#pragma once

#include "lint/options.hpp"

namespace CLI {
class App;
}

namespace cellbake::cli {

/// `build` takes them too, unlisted, since they share cellbake.toml with its own.
void addLintOptions(CLI::App& app, lint::Options& options, bool areListed);

} // namespace cellbake::cli
