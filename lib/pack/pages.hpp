// Paints each distinct stack once, and stores each distinct result once, in PNG pages.
#pragma once

#include "pack/stacks.hpp"

namespace cellbake {

struct Pages {
    std::vector<int> counts; ///< The blocks in each page.
    std::vector<std::string> pngs;
    /// For each distinct stack, its block's number in .blocks files.
    std::vector<std::uint32_t> blockOfStack;
};

Pages makePages(const Stacks& stacks, Compression compression, Workers& workers);

} // namespace cellbake
