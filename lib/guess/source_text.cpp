#include "guess/source_text.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace cellbake {
namespace {

constexpr std::size_t notFound = std::string_view::npos;

bool isWordPart(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// 1 for a bracket that opens, and -1 for one that closes.
int depthOf(std::string_view token) {
    return int(token == "(" || token == "[" || token == "{") -
           int(token == ")" || token == "]" || token == "}");
}

std::size_t tokenLength(std::string_view text) {
    if (const std::size_t close = text.find_first_of("\"'`") == 0 ? text.find(text[0], 1) : notFound;
        close != notFound)
        return close + 1;
    if (isWordPart(text[0]))
        return std::size_t(std::ranges::find_if_not(text, isWordPart) - text.begin());
    for (const std::string_view sign : {"===", "!==", "==", "!=", "~=", "<=", ">=", "=>", ":=", "+=", "-="})
        if (text.starts_with(sign))
            return sign.size();
    return 1;
}

std::vector<std::string_view> tokensOf(std::string_view text) {
    std::vector<std::string_view> tokens;
    while (!(text = trimmed(text)).empty())
        text.remove_prefix(tokens.emplace_back(text.substr(0, tokenLength(text))).size());
    return tokens;
}

/// `commentEnd` is what closes a comment that began on an earlier line.
std::string withoutComments(std::string_view line, const std::string& file, std::string_view& commentEnd) {
    const bool isLua = file.ends_with(".lua"),
               hasHashes = file.ends_with(".py") || file.ends_with(".rb") || file.ends_with(".gd");
    const std::string_view toLineEnd = isLua       ? "--"
                                       : hasHashes ? "#"
                                                   : "//",
                           opening = isLua       ? "--[["
                                     : hasHashes ? "\"\"\""
                                                 : "/*",
                           closing = isLua       ? "]]"
                                     : hasHashes ? "\"\"\""
                                                 : "*/";
    std::string code;
    while (!line.empty()) {
        std::size_t length = opening.size();
        if (!commentEnd.empty()) {
            length = line.starts_with(commentEnd) ? std::exchange(commentEnd, "").size() : 1;
        } else if (line.starts_with(opening)) {
            commentEnd = closing;
        } else if (line.starts_with(toLineEnd)) {
            break;
        } else {
            code += line.substr(0, length = tokenLength(line));
        }
        line.remove_prefix(length);
    }
    return std::string(trimmed(code));
}

/// Whether `next` goes on with a call or a list of numbers. The body of a function has lines of its own.
bool goesOn(const std::string& text, const std::string& next) {
    constexpr std::size_t longest = 2000;
    const std::vector<std::string_view> tokens = tokensOf(text);
    int depth = 0;
    bool isInCall = false;
    for (const std::string_view token : tokens) {
        isInCall = depth == 0 ? token != "{" : isInCall;
        depth = std::max(0, depth + depthOf(token));
    }
    const bool opensBody = std::ranges::count(tokens, "function") > 0 ||
                           (tokens.size() > 1 && tokens.back() == "{" && tokens.end()[-2] != "(");
    const bool isNumbers = next[0] == '}' || (next[0] >= '0' && next[0] <= '9');
    return text.size() < longest &&
           (next[0] == '.' || tokens.back() == "=" || (depth > 0 && (isInCall ? !opensBody : isNumbers)));
}

void findAssignment(CodeLine& line) {
    const Tokens tokens = line.tokens;
    const auto sign = std::ranges::find_if(tokens, [](std::string_view token) {
        return token == "=" || token == ":=" || token == "(" || token == "{";
    });
    const auto colon = std::find(tokens.begin(), sign, ":"); // Before a type, or after a key.
    const bool hasSign = sign != tokens.end() && sign->ends_with('=');
    if (!hasSign && (colon == sign || colon != tokens.begin() + 1 || line.isIn(".lua") || line.isIn(".py")))
        return;
    const auto name = std::find_if(std::make_reverse_iterator(colon), tokens.rend(), isWordToken);
    Tokens value((hasSign ? sign : colon) + 1, tokens.end());
    if (!value.empty() && (value.back() == ";" || value.back() == ","))
        value = value.first(value.size() - 1);
    const std::set<std::string_view> nothings{"null", "None", "nil", "undefined"};
    if (name != tokens.rend() && !value.empty() && !nothings.contains(value[0]))
        std::tie(line.variable, line.value) = std::pair(*name, value);
}

/// The name of the class or function. Empty for any other line.
std::string_view declaredBy(Tokens tokens) {
    if (const auto word = std::ranges::find(tokens, "class"); tokens.end() - word > 1 && isWordToken(word[1]))
        return word[1];
    constexpr std::array<std::string_view, 6> keywords{"def", "function", "fun", "func", "fn", "void"};
    const auto bracket = std::ranges::find(tokens, "(");
    const auto keyword = std::find_first_of(tokens.begin(), bracket, keywords.begin(), keywords.end());
    return bracket != tokens.end() && bracket - keyword > 1 ? bracket[-1] : std::string_view();
}

} // namespace

bool isWordToken(std::string_view token) {
    return isWordPart(token[0]) && (token[0] < '0' || token[0] > '9');
}

bool isStringToken(std::string_view token) {
    return token.size() > 1 && token.find_first_of("\"'`") == 0;
}

std::vector<Tokens> itemsOf(Tokens tokens) {
    std::vector<Tokens> items;
    std::size_t start = 1, end = 1;
    for (int depth = 1; end < tokens.size() && (depth += depthOf(tokens[end])) > 0; ++end)
        if (depth == 1 && tokens[end] == ",")
            items.emplace_back(tokens.begin() + std::ptrdiff_t(std::exchange(start, end + 1)),
                               tokens.begin() + std::ptrdiff_t(end));
    if (end > start)
        items.push_back(tokens.subspan(start, end - start));
    std::erase_if(items, [](Tokens item) { return item.empty(); });
    return items;
}

std::string_view variableOf(Tokens tokens) {
    if (!tokens.empty() && tokens.back() == "!") // TypeScript's "is not null".
        tokens = tokens.first(tokens.size() - 1);
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (i % 2 == 0 ? !isWordToken(tokens[i]) : tokens[i] != ".")
            return {};
    return tokens.size() % 2 == 1 ? tokens.back() : std::string_view();
}

CodeLines blockOf(CodeLines lines, std::size_t most) {
    std::size_t count = 0;
    while (count < most && count + 1 < lines.size() &&
           (lines[count + 1].indent > lines[0].indent || lines[count + 1].text == "{"))
        ++count;
    return lines.subspan(1, count);
}

void SourceText::add(const std::string& file, std::string_view text) {
    constexpr std::size_t longestLine = 1000; // A longer one was not written by hand.
    const auto holds = [&](std::string_view word) { return text.find(word) != notFound; };
    if ((holds("tilewidth") && (holds("luaversion") || holds("tiledversion"))) ||
        (file.ends_with(".html") && !holds("Phaser")) || files_.contains(file))
        return;
    auto& [name, lines] = *files_.try_emplace(file).first;
    std::string_view commentEnd;
    int number = 0;
    for (const std::string& whole : splitAt(text, '\n')) {
        ++number;
        const std::string code = whole.size() > longestLine ? "" : withoutComments(whole, file, commentEnd);
        if (code.empty())
            continue;
        if (!lines.empty() && goesOn(lines.back().text, code))
            lines.back().text += ' ' + code;
        else
            lines.push_back({&name, number, whole.find_first_not_of(" \t"), code});
    }
    for (CodeLine& line : lines) {
        line.tokens = tokensOf(line.text);
        findAssignment(line);
        if (!line.variable.empty())
            setters_[line.variable].push_back(&line);
    }
    constexpr std::size_t longestBody = 80; // The constructors of a class come first.
    for (CodeLines rest = lines; !rest.empty(); rest = rest.subspan(1))
        if (const std::string_view declared = declaredBy(rest[0].tokens); !declared.empty())
            declarations_.emplace(declared, rest.first(1 + blockOf(rest, longestBody).size()));
}

CodeLines SourceText::declarationOf(std::string_view name) const {
    const auto found = declarations_.find(name);
    return found == declarations_.end() ? CodeLines() : found->second;
}

std::vector<const CodeLine*> SourceText::settersOf(std::string_view variable, const CodeLine& user) const {
    const auto found = setters_.find(variable);
    if (found == setters_.end())
        return {};
    std::vector<const CodeLine*> own, others;
    for (const CodeLine* line : found->second)
        if (variableOf(line->value) != variable) // As `this.walls = walls` does, which says nothing.
            (line->file == user.file ? own : others).push_back(line);
    return own.empty() ? others : own;
}

const CodeLine* SourceText::setterOf(std::string_view variable, const CodeLine& user) const {
    const CodeLine* best = nullptr;
    for (const CodeLine* line : settersOf(variable, user))
        if (!best || (line->file == user.file && line < &user))
            best = line;
    return best;
}

Tokens SourceText::valueOf(Tokens expression, const CodeLine& user) const {
    constexpr int mostSteps = 4;
    const CodeLine* line = &user;
    for (int step = 0; step < mostSteps && (line = setterOf(variableOf(expression), *line)); ++step)
        expression = line->value;
    return expression;
}

std::optional<IdRanges> SourceText::idsOf(Tokens expression, const CodeLine& user) const {
    const auto numberOf = [&](Tokens item) {
        std::string text;
        for (const std::string_view token : valueOf(item, user))
            text += token;
        const auto number = parseInteger(text);
        return number ? std::optional(std::clamp<std::int64_t>(*number, -1, IdRange::open)) : std::nullopt;
    };
    if (const auto number = numberOf(expression))
        return IdRanges{{*number, *number}};
    Tokens list = valueOf(expression, user);
    const std::set<std::string_view> wrappers{"new",    "int", "list",   "set",  "frozenset",
                                              "tuple",  "Set", "Arrays", "List", ".",
                                              "asList", "of",  "listOf", "setOf"};
    while (list.size() > 2 &&
           (wrappers.contains(list[0]) || (list[0] == "(" && (list[1] == "[" || list[1] == "range")) ||
            (list[0] == "[" && list[1] == "]")))
        list = list.subspan(list[1] == "]" ? 2 : 1);
    const bool isRange = list.size() > 1 && list[0] == "range";
    list = list.subspan(isRange ? 1 : 0);
    if (list.empty() || depthOf(list[0]) != 1 || std::ranges::count(list, "+") > 0)
        return std::nullopt;
    IdRanges ids;
    for (const Tokens item : itemsOf(list)) {
        const auto number = numberOf(item);
        if (!number)
            return std::nullopt;
        ids.push_back({*number, *number});
    }
    if (!isRange)
        return ids;
    return ids.size() == 2 ? std::optional(IdRanges{{ids[0].first, ids[1].first - 1}}) : std::nullopt;
}

} // namespace cellbake
