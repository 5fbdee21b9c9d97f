#include "shared/terminal.hpp"

#include "core/error.hpp"

#include <cstdio>

namespace cellbake::cli {
void requireOutputWritten() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw Error("cannot write to the standard output");
}

} // namespace cellbake::cli
