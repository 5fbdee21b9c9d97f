#include "image/huffman.hpp"

#include <algorithm>
#include <array>

namespace cellbake {
namespace {

/// The depth of each leaf in a Huffman tree. `weights` must ascend.
std::vector<std::uint32_t> leafDepths(std::vector<std::uint32_t> weights) {
    const std::size_t leaves = weights.size(), nodes = 2 * leaves - 1;
    std::vector<std::size_t> parents(nodes);
    // Branches are made in ascending order too, so the lightest node is the next leaf or the next branch.
    for (std::size_t leaf = 0, branch = leaves; weights.size() < nodes;) {
        std::uint32_t sum = 0;
        for (int child = 0; child < 2; ++child) {
            const bool isLeaf =
                leaf < leaves && (branch == weights.size() || weights[leaf] <= weights[branch]);
            const std::size_t lightest = isLeaf ? leaf++ : branch++;
            parents[lightest] = weights.size();
            sum += weights[lightest];
        }
        weights.push_back(sum);
    }
    std::vector<std::uint32_t> depths(nodes);
    for (std::size_t node = nodes - 1; node-- > 0;)
        depths[node] = depths[parents[node]] + 1;
    depths.resize(leaves);
    return depths;
}

/// RFC 1951, section 3.2.2.
void assignBits(std::vector<HuffmanCode>& codes) {
    std::array<std::uint32_t, 16> ofLength{}, next{};
    for (const HuffmanCode& code : codes)
        ++ofLength[code.length];
    for (std::size_t length = 2; length < next.size(); ++length)
        next[length] = (next[length - 1] + ofLength[length - 1]) << 1;
    for (HuffmanCode& code : codes)
        for (std::uint32_t bit = 0, forward = next[code.length]++; bit < code.length; ++bit)
            code.bits = code.bits << 1 | (forward >> bit & 1);
}

} // namespace

std::vector<HuffmanCode> huffmanCodes(std::span<const std::uint32_t> counts, std::uint32_t longest) {
    std::vector<std::uint64_t> used; // The count above the symbol, so that no two sort alike.
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol)
        if (counts[symbol] > 0)
            used.push_back(std::uint64_t(counts[symbol]) << 32 | symbol);
    for (std::size_t symbol = 0; used.size() < 2; ++symbol)
        if (counts[symbol] == 0)
            used.push_back(symbol);
    std::sort(used.begin(), used.end());

    // Counting the rarest symbols as less rare makes the tree shallower.
    std::vector<std::uint32_t> weights(used.size()), depths;
    for (std::uint32_t least = 1; depths.empty() || depths.front() > longest; least *= 2) {
        for (std::size_t i = 0; i < used.size(); ++i)
            weights[i] = std::max(std::uint32_t(used[i] >> 32), least);
        depths = leafDepths(weights);
    }
    std::vector<HuffmanCode> codes(counts.size());
    for (std::size_t i = 0; i < used.size(); ++i)
        codes[std::uint32_t(used[i])].length = depths[i];
    assignBits(codes);
    return codes;
}

} // namespace cellbake
