#include "guess/tile_rules.hpp"

#include "guess/wall_signs.hpp"

#include <iterator>

namespace cellbake {
namespace {

const Phrases idWords{"tile", "tiles", "id", "ids", "gid", "gids", "indexes", "indices"};

bool speaksOfWalls(const std::string& text) {
    return has(text, blockingWords + wallWords) && !hasPurpose(text) && !has(text, {"false", "hitbox*"});
}

/// The ids for which a condition holds, or for which it fails.
struct IdTest {
    IdRanges ids{};
    bool isNegative = false;
};

IdTest testOf(const SourceText& source, const CodeLine& line) {
    IdTest test;
    const Tokens tokens = line.tokens;
    for (std::size_t i = 2; i + 1 < tokens.size(); ++i) {
        const bool isNot = tokens[i - 1] == "not",
                   isNegative = isNot || tokens[i].starts_with("!=") || tokens[i] == "~=";
        if (!tokens[i].starts_with("==") && tokens[i] != "in" && (isNot || !isNegative))
            continue;
        const std::string_view subject = tokens[i - (i > 3 && tokens[i - 2] == "(" && tokens[i - 1] == ")" ? 3
                                                     : isNot                                               ? 2
                                                             : 1)];
        Tokens other = tokens.subspan(i + 1);
        std::size_t length = 1;
        while (length + 1 < other.size() && other[length] == ".")
            length += 2;
        other = isWordToken(other[0]) && other[0] != "range" ? other.first(length)
                : tokens[i] == "in"                          ? other
                                                             : other.first(1);
        if (const auto ids = has(std::string(subject), {"tile", "gid", "^id$", "^get id$"})
                                 ? source.idsOf(other, line)
                                 : std::nullopt) {
            test.isNegative = isNegative;
            std::ranges::copy(*ids, std::back_inserter(test.ids));
        }
    }
    return test;
}

/// A constant, or a list whose name says what it holds.
std::optional<IdTest> listOf(const SourceText& source, const CodeLine& line) {
    const std::string name(line.variable);
    // A further word at the end makes it something else, as in WALL_TILE_SIZE.
    const std::string words = nameWords(name), last = words.substr(words.rfind(' ') + 1);
    if (name.empty() || (line.value.size() == 1 && name[0] > 'Z') || !has(name, idWords) ||
        !(has(last, idWords + Phrases{"list", "set"}) || speaksOfWalls(last)) ||
        has(name, {"layer*", "count", "num", "max", "min"}))
        return std::nullopt;
    const bool isSolid = speaksOfWalls(name),
               isFree = has(name, {"free", "walkable", "passable", "non solid", "no collision"});
    const auto ids = isSolid || isFree ? source.idsOf(line.value, line) : std::nullopt;
    return ids ? std::optional(IdTest{*ids, !isSolid}) : std::nullopt;
}

class OwnTestReader {
public:
    OwnTestReader(const SourceText& source, const LayerNames& layers) : source_(source), layers_(layers) {}

    TileRules read() && {
        for (const auto& [file, lines] : source_.files()) {
            chains_.clear();
            for (std::size_t i = 0; i < lines.size(); ++i)
                if (const auto list = listOf(source_, lines[i]))
                    add(*list, lines[i], {});
                else
                    readBranch(lines, i);
        }
        return std::move(found_);
    }

private:
    void readBranch(CodeLines lines, std::size_t at) {
        const CodeLine& line = lines[at];
        const std::string_view word = line.tokens[line.tokens[0] == "}" && line.tokens.size() > 1 ? 1 : 0];
        if (word != "if" && word != "elif" && word != "elseif" && word != "else")
            return;
        IdRanges& earlier = chains_[line.indent];
        if (word == "if")
            earlier.clear();
        const IdTest test = word == "else" && std::ranges::count(line.tokens, "if") == 0
                                ? IdTest{earlier, true}
                                : testOf(source_, line);
        if (!test.isNegative)
            std::ranges::copy(test.ids, std::back_inserter(earlier));
        // A deeper line is under a further condition.
        const CodeLines block = blockOf(lines.subspan(at));
        if (test.ids.empty() || std::ranges::none_of(block, [&](const CodeLine& one) {
                return one.indent == block.back().indent && one.tokens[0] != "if" && speaksOfWalls(one.text);
            }))
            return;
        constexpr std::size_t farthest = 12;
        LayerSet layers;
        for (std::size_t back = 0; back <= std::min(at, farthest) && layers.empty(); ++back)
            layers = layers_.meantBy(lines[at - back]);
        add(test, line, layers);
    }

    void add(const IdTest& test, const CodeLine& line, LayerSet layers) {
        if (std::ranges::all_of(test.ids,
                                [](IdRange range) { return range.last <= 0; })) // That is for an empty place.
            return;
        if (layers.empty() && test.isNegative) // The layers above are decoration, with other tiles.
            layers = layers_.at(0, true);
        found_.rules.push_back({test.isNegative ? TileRule::exceptGid : TileRule::byGid,
                                line.place(),
                                test.ids,
                                {},
                                layers.empty() ? std::nullopt : std::optional(layers)});
    }

    const SourceText& source_;
    const LayerNames& layers_;
    std::map<std::size_t, IdRanges> chains_; ///< What the branches so far have taken, by their indent.
    TileRules found_;
};

} // namespace

TileRules readOwnTests(const SourceText& source, const LayerNames& layers) {
    return OwnTestReader(source, layers).read();
}

} // namespace cellbake
