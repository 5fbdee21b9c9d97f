#include "image/fast_deflate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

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

namespace {

using Byte = std::uint8_t;
using Word = std::uint64_t;
static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t window = 32768, shortestMatch = 3, longestMatch = 258;
constexpr std::uint32_t endOfBlock = 256, lengthSymbols = 286, distanceSymbols = 30;

Word wordAt(const Byte* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// Deflate writes a length or a distance as a symbol for its highest bits, and then the rest as they are.
struct Split {
    std::uint32_t symbol, extra, extraBits;
};

/// `value` counts from 0. A symbol stands for its top bit and the `kept` bits below that.
Split split(std::uint32_t value, std::uint32_t kept) {
    const auto extraBits = std::uint32_t(std::bit_width(value >> kept | 1) - 1);
    return {(extraBits << kept) + (value >> extraBits), value & ((1U << extraBits) - 1), extraBits};
}

Split splitLength(std::uint32_t length) {
    if (length == longestMatch)
        return {lengthSymbols - 1, 0, 0};
    Split parts = split(length - shortestMatch, 2);
    parts.symbol += endOfBlock + 1;
    return parts;
}

/// A match, or one or two literal bytes. In each half, a value below 256 is a byte.
struct Token {
    static constexpr std::uint32_t firstLength = 256 - shortestMatch, firstDistance = 256;
    static constexpr std::uint32_t nothing = firstDistance + distanceSymbols, values = 512;

    /// `first` may be `firstLength` plus a length, and `second` then `firstDistance` plus a symbol.
    static Token of(std::uint32_t first, std::uint32_t second, std::uint32_t distanceExtra = 0) {
        return {first | second << 9 | distanceExtra << 18};
    }
    std::uint32_t first() const { return packed % values; }
    std::uint32_t second() const { return (packed >> 9) % values; }
    std::uint32_t distanceExtra() const { return packed >> 18; }

    std::uint32_t packed;
};

struct BitWriter {
    /// At most 56 bits. It writes a whole word, so `next` needs that much room.
    void put(Word bits, std::uint32_t length) {
        pending |= bits << pendingBits;
        pendingBits += length;
        std::memcpy(next, &pending, sizeof pending);
        next += pendingBits / 8;
        pending >>= pendingBits / 8 * 8;
        pendingBits %= 8;
    }
    void put(HuffmanCode code) { put(code.bits, code.length); }

    char* next = nullptr;
    Word pending = 0;
    std::uint32_t pendingBits = 0;
};

/// RFC 1951, section 3.2.7.
void putCodes(BitWriter& out, const std::vector<HuffmanCode>& lengthCodes,
              const std::vector<HuffmanCode>& distanceCodes) {
    std::vector<std::uint32_t> lengths;
    for (const auto* codes : {&lengthCodes, &distanceCodes})
        for (const HuffmanCode& code : *codes)
            lengths.push_back(code.length);

    struct Run {
        std::uint32_t symbol;
        HuffmanCode extra;
    };
    std::vector<Run> runs;
    std::array<std::uint32_t, 19> counts{};
    for (std::size_t i = 0; i < lengths.size();) {
        const std::uint32_t length = lengths[i], most = length == 0 ? 138 : 6;
        std::uint32_t same = 1;
        while (same < most && i + same < lengths.size() && lengths[i + same] == length)
            ++same;
        if (length == 0 && same >= 11)
            runs.push_back({18, {same - 11, 7}});
        else if (length == 0 && same >= 3)
            runs.push_back({17, {same - 3, 3}});
        else if (same >= 3 && i > 0 && lengths[i - 1] == length)
            runs.push_back({16, {same - 3, 2}});
        else
            runs.push_back({length, {}});
        i += runs.back().symbol >= 16 ? same : 1;
        ++counts[runs.back().symbol];
    }

    const std::vector<HuffmanCode> codes = huffmanCodes(counts, 7);
    out.put(lengthSymbols - 257, 5);
    out.put(distanceSymbols - 1, 5);
    out.put(counts.size() - 4, 4);
    for (const int symbol : {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15})
        out.put(codes[symbol].length, 3);
    for (const Run& run : runs) {
        out.put(codes[run.symbol]);
        out.put(run.extra);
    }
}

/// Takes the first match of eight bytes or more that it finds. In images, shorter ones cost more than they
/// save.
class Compressor {
public:
    void append(std::string& out, std::span<const Byte> bytes) {
        lastSeen_.fill(0);
        BitWriter writer;
        std::size_t at = 0;
        for (bool isLast = false; !isLast;) {
            firstCounts_.fill(0);
            secondCounts_.fill(0);
            at = findTokens(bytes, at);
            isLast = at == bytes.size();
            writer.next = packed_.data();
            writer = putBlock(writer, isLast);
            if (isLast)
                writer.put(0, 7); // Completes the last byte.
            out.append(packed_.data(), writer.next - packed_.data());
        }
    }

private:
    /// A block ends at about `blockTokens`. The literals and the match that pass it add at most `longestRun`.
    static constexpr std::size_t blockTokens = 1 << 15, longestRun = 1 << 16;
    static constexpr int hashBits = 14;

    std::uint16_t& lastSeen(Word word) { return lastSeen_[word * 0x9E3779B185EBCA87 >> (64 - hashBits)]; }
    void note(const Byte* in, std::size_t at) { lastSeen(wordAt(in + at)) = std::uint16_t(at); }

    /// The place at which the bytes from `at` on differ from those `distance` before, or one near `limit`.
    static std::size_t matchEnd(const Byte* in, std::size_t at, std::size_t distance, std::size_t limit) {
        for (;; at += 2 * sizeof(Word)) {
            const Word low = wordAt(in + at) ^ wordAt(in + at - distance);
            const Word high = wordAt(in + at + sizeof(Word)) ^ wordAt(in + at + sizeof(Word) - distance);
            if ((low | high) != 0 || at >= limit)
                return at + (low != 0 ? 0 : sizeof(Word)) +
                       std::size_t(std::countr_zero(low != 0 ? low : high)) / 8;
        }
    }

    /// Fills one block from `done` on, and gives the place that it reached.
    std::size_t findTokens(std::span<const Byte> bytes, std::size_t done) {
        const Byte* const in = bytes.data();
        // Words are read beyond the end of a match, so the last few bytes are not searched.
        const std::size_t searchEnd = bytes.size() - std::min(bytes.size(), 5 * sizeof(Word));
        Token* next = tokens_.data();
        const auto add = [&](std::uint32_t first, std::uint32_t second, std::uint32_t distanceExtra = 0) {
            ++firstCounts_[first];
            ++secondCounts_[second];
            *next++ = Token::of(first, second, distanceExtra);
        };
        const auto addLiterals = [&](std::size_t end) {
            for (; done + 1 < end; done += 2)
                add(in[done], in[done + 1]);
            if (done < end)
                add(in[done++], Token::nothing);
        };

        while (done < searchEnd && next < tokens_.data() + blockTokens) {
            const std::size_t limit = std::min(searchEnd, done + longestRun);
            std::size_t at = done, distance = 0;
            // The longer nothing matches, the more places are skipped.
            for (; at < limit; at += 1 + std::min<std::size_t>((at - done) / 32, 6)) {
                const Word word = wordAt(in + at);
                distance = (at - std::exchange(lastSeen(word), std::uint16_t(at)) - 1) % window + 1;
                if (distance <= at && word == wordAt(in + at - distance))
                    break;
            }
            if (at >= limit) {
                addLiterals(limit);
                continue;
            }
            const std::size_t end = matchEnd(in, at + sizeof(Word), distance, limit);
            // A later match mostly starts near an end of this one. Noting all of it would be slow.
            for (std::size_t i = 1; i <= 4; ++i)
                note(in, at + i);
            for (std::size_t i = sizeof(Word); i >= 1; --i)
                note(in, end - i);
            while (at > done && at > distance && in[at - 1] == in[at - 1 - distance])
                --at;
            addLiterals(at);
            const Split far = split(std::uint32_t(distance - 1), 1);
            while (end - done > longestMatch) {
                const std::size_t length = std::min<std::size_t>(longestMatch, end - done - shortestMatch);
                add(Token::firstLength + std::uint32_t(length), Token::firstDistance + far.symbol, far.extra);
                done += length;
            }
            add(Token::firstLength + std::uint32_t(end - done), Token::firstDistance + far.symbol, far.extra);
            done = end;
        }
        if (done >= searchEnd)
            addLiterals(bytes.size());
        tokenCount_ = std::size_t(next - tokens_.data());
        return done;
    }

    BitWriter putBlock(BitWriter start, bool isLast) const {
        std::array<std::uint32_t, lengthSymbols> counts{};
        for (std::uint32_t byte = 0; byte < 256; ++byte)
            counts[byte] = firstCounts_[byte] + secondCounts_[byte];
        counts[endOfBlock] = 1;
        for (std::uint32_t length = shortestMatch; length <= longestMatch; ++length)
            counts[splitLength(length).symbol] += firstCounts_[Token::firstLength + length];
        const auto lengthCodes = huffmanCodes(counts, 15);
        const auto distanceCodes =
            huffmanCodes(std::span(secondCounts_).subspan(Token::firstDistance, distanceSymbols), 15);
        start.put(isLast ? 0b101 : 0b100, 3); // A block with codes of its own.
        putCodes(start, lengthCodes, distanceCodes);

        struct Half {
            std::uint32_t bits;
            std::uint16_t codeLength, length; ///< Without and with the extra bits.
        };
        std::array<Half, Token::values> firsts{}, seconds{};
        const auto half = [](HuffmanCode code, Split parts) {
            return Half{code.bits | parts.extra << code.length, std::uint16_t(code.length),
                        std::uint16_t(code.length + parts.extraBits)};
        };
        for (std::uint32_t byte = 0; byte < 256; ++byte)
            firsts[byte] = seconds[byte] = half(lengthCodes[byte], {});
        for (std::uint32_t length = shortestMatch; length <= longestMatch; ++length)
            firsts[Token::firstLength + length] =
                half(lengthCodes[splitLength(length).symbol], splitLength(length));
        for (std::uint32_t symbol = 0; symbol < distanceSymbols; ++symbol)
            seconds[Token::firstDistance + symbol] =
                half(distanceCodes[symbol], {symbol, 0, std::max(symbol / 2, 1U) - 1});

        BitWriter out = start; // A copy that no other function sees can stay in registers.
        for (const Token token : std::span(tokens_.data(), tokenCount_)) {
            const Half &first = firsts[token.first()], &second = seconds[token.second()];
            const Word secondBits = second.bits | token.distanceExtra() << second.codeLength;
            out.put(first.bits | secondBits << first.length, first.length + second.length);
        }
        out.put(lengthCodes[endOfBlock]);
        return out;
    }

    std::array<std::uint16_t, 1 << hashBits> lastSeen_; ///< The low bits of a place, by the hash of its word.
    std::array<Token, blockTokens + longestRun> tokens_;
    std::size_t tokenCount_;
    std::array<std::uint32_t, Token::values> firstCounts_, secondCounts_;
    std::array<char, 6 * (blockTokens + longestRun)> packed_; ///< A token takes at most 48 bits.
};

} // namespace

void appendFastDeflate(std::string& out, std::span<const std::uint8_t> bytes) {
    thread_local const auto compressor = std::make_unique_for_overwrite<Compressor>();
    compressor->append(out, bytes);
}

} // namespace cellbake
