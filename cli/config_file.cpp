#include "config_file.hpp"

#include "core/damage.hpp"
#include "core/error.hpp"
#include "core/file_finder.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

namespace cellbake::cli {
namespace {

std::string textOf(const toml::node& value, const std::string& file, std::string_view key) {
    if (value.is_string())
        return value.as_string()->get();
    if (value.is_integer())
        return fmt::to_string(value.as_integer()->get());
    if (value.is_floating_point())
        return fmt::to_string(value.as_floating_point()->get());
    if (value.is_boolean())
        return fmt::to_string(value.as_boolean()->get());
    throw Error(
        file, int(value.source().begin.line),
        fmt::format(
            "\"{}\" is not an option with a plain value; write options at the top, outside any [section]",
            key));
}

} // namespace

std::optional<Path> findConfig(const Path& folder) {
    for (Path place = absolutePath(folder);; place = place.parent_path()) {
        if (auto found = findFile(place / configName))
            return found;
        if (!place.has_relative_path())
            return std::nullopt;
    }
}

std::vector<ConfigEntry> readConfig(const Path& path) {
    const std::string text = readFile(path), name = displayName(path);
    toml::table table;
    try {
        table = toml::parse(text);
    } catch (const toml::parse_error& error) {
        const auto damage = findDamage(text);
        throw damage ? Error(name, damage->line, damage->cause)
                     : Error(name, int(error.source().begin.line),
                             fmt::format("not valid TOML: {}", error.description()));
    }
    std::vector<ConfigEntry> entries;
    for (const auto& [key, value] : table) {
        ConfigEntry& entry =
            entries.emplace_back(ConfigEntry{std::string(key.str()), {}, int(key.source().begin.line)});
        if (!value.is_array())
            entry.values.push_back(textOf(value, name, key));
        else
            for (const toml::node& item : *value.as_array())
                entry.values.push_back(textOf(item, name, key));
    }
    return entries;
}

std::string tomlQuoted(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

} // namespace cellbake::cli
