#pragma once

#include "console/command_line.hpp"

namespace cellbake {
struct Inspection;
}

namespace cellbake::cli {

class Console;
class Remarks;

/// `build`, and each stage by its name.
int runBuild(const Command& command, const Words& words);
int runVerify(const Command& command, const Words& words);
int runDiff(const Command& command, const Words& words);
int runInspect(const Command& command, const Words& words);
int runLint(const Command& command, const Words& words);
int runRender(const Command& command, const Words& words);
/// `program` is how cellbake was called, which is how Tiled will call it.
int runInit(const Command& command, const Words& words, const std::string& program);

/// The table of `inspect`, with which `init` ends too.
void tellInspection(const Inspection& inspection, Console& console, Remarks& remarks);

} // namespace cellbake::cli
