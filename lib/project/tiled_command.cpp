#include "project/tiled_command.hpp"

#include "core/error.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace cellbake {
namespace {

struct TiledCommand {
    std::string_view name, arguments, shortcut;
};
constexpr std::array<TiledCommand, 2> ourCommands{
    {{"Bake cells", "build %mapfile", "F6"}, {"Lint map", "lint %mapfile", "F7"}}};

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

std::string withCommand(const std::string& project, const TiledCommand& ours, const std::string& program) {
    // Tiled takes a missing boolean as false, and puts its own quotes round the program and %mapfile.
    const nlohmann::json command{{"name", ours.name},           {"command", program},
                                 {"arguments", ours.arguments}, {"workingDirectory", "%projectpath"},
                                 {"shortcut", ours.shortcut},   {"enabled", true},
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

std::optional<std::string> withOurCommands(const std::string& project, const std::string& name,
                                           const std::string& program) {
    const nlohmann::json commands = nlohmann::json::parse(project).value("commands", nlohmann::json::array());
    if (!commands.is_array())
        throw Error(name, "\"commands\" must be an array");
    std::optional<std::string> changed;
    for (const TiledCommand& ours : ourCommands)
        if (std::none_of(commands.begin(), commands.end(), [&](const nlohmann::json& command) {
                return command.contains("name") && command["name"] == ours.name;
            }))
            changed = withCommand(changed.value_or(project), ours, program);
    return changed;
}

} // namespace cellbake
