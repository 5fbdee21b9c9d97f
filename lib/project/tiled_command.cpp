#include "project/tiled_command.hpp"

#include "core/error.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <optional>
#include <set>

namespace cellbake {
namespace {

struct TiledCommand {
    std::string_view name, arguments;
};
constexpr std::array<TiledCommand, 2> ourCommands{
    {{"Bake cells", "build --local-text %mapfile"}, {"Lint map", "lint --local-text %mapfile"}}};

/// Tiled also reads each key with a capital, as its old versions wrote it.
std::string textOf(const nlohmann::json& command, const char* key, const char* oldKey) {
    const auto found = command.find(command.contains(key) ? key : oldKey);
    return found != command.end() && found->is_string() ? found->get<std::string>() : "";
}

/// Qt obeys neither of two commands with one key. Tiled's own are F2, F5 and F11. Empty when all are taken.
std::string takeShortcut(std::set<std::string>& taken) {
    for (const char* key : {"F6", "F7", "F8", "F9", "Shift+F6", "Shift+F7", "Shift+F8", "Shift+F9"})
        if (taken.insert(folded(key)).second)
            return key;
    return "";
}

/// The offset of the bracket that closes the top-level `commands` array, if there is one.
std::optional<std::size_t> endOfCommands(std::string_view text) {
    std::string_view lastString;
    int depth = 0;
    bool isInCommands = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            const std::size_t start = ++i;
            for (; text[i] != '"'; ++i)
                i += text[i] == '\\' ? 1 : 0;
            lastString = text.substr(start, i - start);
        } else if (text[i] == '[' || text[i] == '{') {
            isInCommands |= ++depth == 2 && lastString == "commands";
        } else if ((text[i] == ']' || text[i] == '}') && --depth == 1 && isInCommands) {
            return i;
        }
    }
    return std::nullopt;
}

std::string replaced(std::string text, std::string_view from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string withCommand(const std::string& project, const TiledCommand& ours, const std::string& shortcut,
                        const std::string& program) {
    // Tiled takes a missing boolean as false, and puts its own quotes round the program and %mapfile.
    const nlohmann::json command{{"name", ours.name},           {"command", program},
                                 {"arguments", ours.arguments}, {"workingDirectory", "%projectpath"},
                                 {"shortcut", shortcut},        {"enabled", true},
                                 {"saveBeforeExecute", true},   {"showOutput", true}};
    std::string addition = replaced("\n" + command.dump(4), "\n", "\n        ");
    const auto end = endOfCommands(project);
    if (!end)
        addition = "\n    \"commands\": [" + addition + "\n    ]";
    const std::size_t last = project.find_last_not_of(" \t\r\n", end.value_or(project.rfind('}')) - 1);
    if (project[last] != '[' && project[last] != '{')
        addition.insert(0, ",");
    if (project.find("\r\n") != std::string::npos)
        addition = replaced(addition, "\n", "\r\n");
    return std::string(project).insert(last + 1, addition);
}

} // namespace

TiledCommands withOurCommands(const std::string& project, const std::string& name,
                              const std::string& program) {
    const nlohmann::json commands = nlohmann::json::parse(project).value("commands", nlohmann::json::array());
    if (!commands.is_array())
        throw Error(name, "\"commands\" must be an array");
    std::set<std::string> taken;
    std::map<std::string, std::string, std::less<>> programs; // By the name of the command.
    for (const nlohmann::json& command : commands) {
        taken.insert(folded(trimmed(splitAt(textOf(command, "shortcut", "Shortcut"), ',').front())));
        programs[textOf(command, "name", "Name")] = textOf(command, "command", "Command");
    }
    TiledCommands result{project};
    for (const TiledCommand& ours : ourCommands) {
        const auto kept = programs.find(ours.name);
        if (kept == programs.end()) {
            const std::string key = takeShortcut(taken);
            result.project = withCommand(result.project, ours, key, program);
            result.added.push_back(fmt::format("\"{}\"{}", ours.name, key.empty() ? "" : " (" + key + ")"));
        } else if (std::error_code ignored; kept->second != program &&
                                            kept->second.find('%') == std::string::npos &&
                                            !is_regular_file(pathFromUtf8(kept->second), ignored)) {
            result.notes.push_back(
                fmt::format("\"{}\" runs {}, which Tiled may not find on this machine; if so, "
                            "make it {} under File > Commands > Edit Commands",
                            ours.name, kept->second, program));
        }
    }
    return result;
}

} // namespace cellbake
