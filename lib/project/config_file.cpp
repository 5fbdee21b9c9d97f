#include "project/config_file.hpp"

#include "core/error.hpp"
#include "core/file_tree.hpp"
#include "core/text.hpp"
#include "format/names.hpp"
#include "project/settings.hpp"
#include "tiled/project.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

namespace cellbake {
namespace {

constexpr const char* backslashAdvice = "write a path with /, or in single quotes";

toml::table parseToml(const std::string& name, const std::string& text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const auto damage = findDamage(text);
        const std::string cause(error.description());
        const bool isEscape = cause.find("escape") != std::string::npos;
        throw damage ? Error(name, damage->line, damage->cause)
                     : Error(name, int(error.source().begin.line),
                             fmt::format("not valid TOML: {}{}{}", cause, isEscape ? "; " : "",
                                         isEscape ? backslashAdvice : ""));
    }
}

/// Whether Windows, macOS and Linux all take it as the name of one folder.
bool isPortableName(const std::string& name) {
    return !name.empty() && isXmlText(name) && name.find_first_of("/\\:*?\"<>|\t\r\n") == std::string::npos &&
           !name.ends_with('.') && !name.ends_with(' ') && folded(name) != manifestName;
}

class ConfigReader {
public:
    explicit ConfigReader(const Path& path) : folder_(path.parent_path()) { config_.file = path; }

    Config read(const toml::table& root) && {
        for (const auto& [key, value] : root) {
            if (key == "input")
                config_.inputs = pathsOf(value, key);
            else if (key == "exclude")
                config_.excludes = pathsOf(value, key);
            else if (key == "map")
                readTables(value);
            else if (key == "name")
                fail(value, "`name` belongs in a [[map]] table, beside the `input` that it names");
            else
                config_.entries.push_back(entryOf(value, key));
        }
        if (config_.inputs.empty()) {
            const auto tiledProject = tiled::findProject(folder_);
            config_.inputs = {tiledProject && tiledProject->parent_path() == folder_ ? *tiledProject
                                                                                     : folder_};
        }
        return std::move(config_);
    }

private:
    static int lineOf(const toml::node& value) { return int(value.source().begin.line); }

    [[noreturn]] void fail(const toml::node& value, const std::string& message) const {
        throw Error(displayName(config_.file), lineOf(value), message);
    }

    void readTables(const toml::node& tables) {
        if (!tables.is_array_of_tables())
            fail(tables, "write [[map]], with two brackets, above the keys of each group of maps");
        for (const toml::node& table : *tables.as_array())
            readTable(*table.as_table());
    }

    void readTable(const toml::table& source) {
        MapTable& table = config_.tables.emplace_back(MapTable{lineOf(source)});
        for (const auto& [key, value] : source) {
            if (key == "input")
                table.inputs = pathsOf(value, key);
            else if (key == "name")
                table.name = nameOf(value);
            else if (key == "exclude" || optionOf(value, key).isForWholeProject)
                fail(value, fmt::format("`{}` is for the whole project; move it above the first [[map]]",
                                        key.str()));
            else
                table.entries.push_back(entryOf(value, key));
        }
        if (table.inputs.empty())
            fail(source, "this [[map]] needs an `input`, which says which maps it is for");
    }

    std::string nameOf(const toml::node& value) const {
        std::string name = value.value_exact<std::string>().value_or("");
        if (name != noSubfolder && !isPortableName(name))
            fail(value, "`name` must be the name of one folder, in quotes, without / \\ : * ? \" < > or |");
        return name;
    }

    std::string textOf(const toml::node& value, std::string_view key) const {
        if (value.is_string())
            return value.as_string()->get();
        if (value.is_integer())
            return fmt::format("{}", value.as_integer()->get());
        if (value.is_floating_point())
            return fmt::format("{}", value.as_floating_point()->get());
        if (value.is_boolean())
            return fmt::format("{}", value.as_boolean()->get());
        fail(value,
             fmt::format("\"{}\" is not an option with a plain value; write options at the top or in a "
                         "[[map]], and in no other [section]",
                         key));
    }

    std::vector<std::string> textsOf(const toml::node& value, std::string_view key) const {
        if (!value.is_array())
            return {textOf(value, key)};
        std::vector<std::string> texts;
        for (const toml::node& item : *value.as_array())
            texts.push_back(textOf(item, key));
        return texts;
    }

    /// In double quotes, the backslash of "maps\town" turns the next letter into a control character.
    Path pathOf(const std::string& text, const toml::node& value, std::string_view key) const {
        if (text.find_first_of("\b\t\n\f\r") != std::string::npos)
            fail(value, fmt::format("`{}` holds a control character; {}", key, backslashAdvice));
        return tiled::referredPath(folder_, text);
    }

    std::vector<Path> pathsOf(const toml::node& value, std::string_view key) const {
        std::vector<Path> paths;
        for (const std::string& text : textsOf(value, key))
            if (!text.empty() || key != "exclude")
                paths.push_back(absolutePath(pathOf(text, value, key)));
        return paths;
    }

    const Option& optionOf(const toml::node& value, std::string_view key) const {
        const Option* option = optionNamed(options_, key);
        if (!option)
            fail(value,
                 fmt::format("unknown key \"{}\"; the keys are `input`, `exclude`, a [[map]]'s `name`, "
                             "and the long options of `cellbake build --help` and `cellbake lint --help`",
                             key));
        return *option;
    }

    ConfigEntry entryOf(const toml::node& value, std::string_view key) const {
        Texts values = textsOf(value, key);
        const Option& option = optionOf(value, key);
        ConfigEntry entry{std::string(option.name), std::move(values), lineOf(value)};
        if (option.field.type == Field::Type::path)
            for (std::string& text : entry.values)
                text = displayName(pathOf(text, value, key));
        return entry;
    }

    Path folder_;
    Config config_;
    Settings unused_;
    Options options_ = optionsOf(unused_);
};

} // namespace

std::optional<Path> findConfig(const Path& folder) {
    FileFinder finder;
    for (const Path& place : selfAndParents(folder))
        if (auto found = finder.find(place / configName))
            return found;
    return std::nullopt;
}

Config readConfig(const Path& path) {
    return parseConfig(path, readFile(path));
}

Config parseConfig(const Path& path, const std::string& text) {
    return ConfigReader(path).read(parseToml(displayName(path), text));
}

std::string tomlQuoted(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

} // namespace cellbake
