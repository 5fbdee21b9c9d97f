// A game's source code as statements of tokens, and what its names are set to. It knows no one language.
#pragma once

#include "format/tile_choice.hpp"

#include <map>
#include <span>

namespace cellbake {

/// Words, numbers, strings with their quotes, and signs.
using Tokens = std::span<const std::string_view>;

bool isWordToken(std::string_view token);
bool isStringToken(std::string_view token);
inline std::string unquoted(std::string_view token) {
    return std::string(token.substr(1, token.size() - 2));
}

/// The arguments or items between the bracket at the front and its partner, or else the end.
std::vector<Tokens> itemsOf(Tokens tokens);
/// The `walls` of `this.level.walls`. Empty for any other kind of expression.
std::string_view variableOf(Tokens tokens);

/// One line without its comments, or several where a call or a list goes on.
struct CodeLine {
    const std::string* file;
    int number;
    std::size_t indent;
    std::string text;
    std::vector<std::string_view> tokens{};
    std::string_view variable{}; ///< The `walls` of `this.walls = ...` or `walls: ...`, if it sets one.
    Tokens value{};              ///< What it sets that to.

    std::string place() const { return *file + ':' + std::to_string(number); }
    bool isIn(std::string_view extension) const { return file->ends_with(extension); }
};

/// The lines of one file. They lie in a row, so the address of each tells its order.
using CodeLines = std::span<const CodeLine>;

/// The lines after the first that are indented under it.
CodeLines blockOf(CodeLines lines, std::size_t most = 15);

class SourceText {
public:
    /// Takes in one file, if it is not a map that was exported as code.
    void add(const std::string& file, std::string_view text);

    const std::map<std::string, std::vector<CodeLine>>& files() const { return files_; }

    /// The lines that set the variable: those of the user's file, or else those of all others.
    std::vector<const CodeLine*> settersOf(std::string_view variable, const CodeLine& user) const;
    /// Of those, the last before the user, or else the first. Null for none.
    const CodeLine* setterOf(std::string_view variable, const CodeLine& user) const;
    /// The line that declares a class or a function of this name, and its body. Empty for none.
    CodeLines declarationOf(std::string_view name) const;
    /// What an expression comes to, through variables that are set to each other.
    Tokens valueOf(Tokens expression, const CodeLine& user) const;
    /// The numbers of an expression such as `7`, `[1, WALL]` or `range(4, 9)`. Nothing for any other.
    std::optional<IdRanges> idsOf(Tokens expression, const CodeLine& user) const;

private:
    std::map<std::string, std::vector<CodeLine>> files_;
    std::map<std::string_view, std::vector<const CodeLine*>> setters_; ///< Each file's are in a row.
    std::map<std::string_view, CodeLines> declarations_;
};

} // namespace cellbake
