// One row declares an option. The command line, cellbake.toml, its schema, the manifest's record and the note
// for a glob that matches nothing are all made from the rows.
#pragma once

#include "core/paths.hpp"
#include "core/space.hpp"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace cellbake {

using Texts = std::vector<std::string>;

/// The variable that holds an option's value, and must outlive this. Its type gives the option's, and the
/// value that it starts with is the default.
struct Field {
    enum class Type { flag, integer, real, size, text, path };
    using Setter = std::function<void(const Texts&)>;

    Field(bool& flag);
    Field(int& number, int lowest, int highest);
    Field(double& number, double lowest, double highest);
    Field(std::optional<double>& number, double lowest, double highest);
    Field(Size& size);
    Field(std::string& text);
    Field(Path& path);
    Field(std::vector<Path>& paths);
    Field(Texts& list);
    Field(std::optional<Texts>& list);

    /// `names` are in the order of the enum.
    template <class Enum>
    static Field choice(Enum& value, std::span<const std::string_view> names) {
        Field field(Type::text, false,
                    [&value, names](const Texts& texts) { value = Enum(indexIn(names, texts.front())); });
        field.get = [&value, names] { return Texts{std::string(names[std::size_t(value)])}; };
        field.choices = names;
        return field;
    }
    /// Any number of the `names`, for a set of an enum.
    template <class Set>
    static Field someOf(Set& values, std::span<const std::string_view> names) {
        Field field = parsedList(values, [names](const std::string& text) {
            return typename Set::value_type(indexIn(names, text));
        });
        field.choices = names;
        return field;
    }
    /// A value of a form of its own. `parse` throws an Error that says what the text must be.
    template <class Value, class Parse>
    static Field parsed(Value& value, Parse parse) {
        return {Type::text, false, [&value, parse](const Texts& texts) { value = parse(texts.front()); }};
    }
    template <class List, class Parse>
    static Field parsedList(List& list, Parse parse) {
        return {Type::text, true, [&list, parse](const Texts& texts) {
                    list.clear();
                    for (const std::string& text : texts)
                        list.insert(list.end(), parse(text));
                }};
    }
    /// Paths that are kept as text.
    static Field paths(Texts& list);

    Type type;
    bool isList;
    Setter set;
    /// The value in the form that `set` takes. Nothing while an optional is unset, and for a parsed value.
    std::function<std::optional<Texts>()> get = [] { return std::nullopt; };
    double least = 0, most = 0; ///< Of a number.
    std::span<const std::string_view> choices{};

private:
    Field(Type kind, bool takesMany, Setter setter) : type(kind), isList(takesMany), set(std::move(setter)) {}
    static std::size_t indexIn(std::span<const std::string_view> names, const std::string& name);
};

/// What an option's globs are matched against, so that one which matches nothing can be noted.
enum class Globbed {
    nothing,
    layerName,
    layer,           ///< The name or class of a layer or group.
    tileLayer,       ///< The same, of one that can hold tiles.
    objectLayer,     ///< The same, of one that can hold objects.
    objectLayerName, ///< Only the name.
    artClass,        ///< The class of a tile, an object or a layer.
    artFlag,         ///< A true property of a tile or a layer.
    tileFlag,
    shapeClass,
    unnamedShapeLayer, ///< The name or class of a layer that has such shapes.
    solid,             ///< See `isSolid` in scene/layer_state.hpp.
    tileset,           ///< See format/tile_choice.hpp.
};

/// Sets of the commands that read cellbake.toml.
namespace commands {
inline constexpr unsigned build = 1, slice = 2, laterStages = 4, lint = 8, inspect = 16;
inline constexpr unsigned bakes = build | slice | laterStages, all = ~0U;
} // namespace commands

struct Option {
    std::string_view name;        ///< Without the dashes.
    std::string_view placeholder; ///< For the value, in --help.
    Field field;
    std::string_view help;

    /// How an option that shapes the output is kept in the manifest.
    enum class Record { none, amongOptions, inLayout };
    Record record = Record::none;
    Globbed globbed = Globbed::nothing;
    unsigned obeyedBy = commands::all; ///< The others refuse it on the command line.
    bool isForWholeProject = false;    ///< A [[map]] table cannot set it.
    std::string_view defaultText{};    ///< For a default that is no plain value.
    char letter = 0;
    bool isPositional = false, isRequired = false;
    std::string_view needs{}, excludes{}; ///< Another option of the same command line.

    Option&& inLayout() && { return with(record, Record::inLayout); }
    Option&& matching(Globbed names) && { return with(globbed, names); }
    Option&& onlyFor(unsigned some) && { return with(obeyedBy, some); }
    Option&& forWholeProject() && { return with(isForWholeProject, true); }
    Option&& byDefault(std::string_view text) && { return with(defaultText, text); }
    Option&& abbreviated(char to) && { return with(letter, to); }
    Option&& positional() && { return with(isPositional, true); }
    Option&& required() && { return with(isRequired, true); }
    Option&& onlyWith(std::string_view other) && { return with(needs, other); }
    Option&& notWith(std::string_view other) && { return with(excludes, other); }

    /// Throws an Error that names the option. A list drops empty values, so that one can clear a default.
    void set(Texts values) const;
    /// The default as a user would write it, while the field still has it. Empty if there is none to show.
    Texts plainDefault() const;

private:
    template <class Value>
    Option&& with(Value& member, Value value) {
        member = value;
        return std::move(*this);
    }
};
using Options = std::vector<Option>;

/// By its name or its letter. Null when there is none.
const Option* optionNamed(const Options& options, std::string_view name);

/// "352x288". A side that is absurdly large is clamped, so that the caller's own range check names it.
std::optional<Size> parseSize(std::string_view text);

} // namespace cellbake
