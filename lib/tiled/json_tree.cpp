#include "tiled/json_tree.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <map>

namespace cellbake::tiled {
namespace {

/// An iterator for the JSON parser. The tree builder shares its position, and so can tell where the parser is
/// and make it skip text.
struct SharedCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** position;

    reference operator*() const { return **position; }
    bool operator==(const SharedCursor& other) const { return *position == *other.position; }
    SharedCursor& operator++() {
        ++*position;
        return *this;
    }
};

class TreeBuilder : public nlohmann::json_sax<Json> {
public:
    TreeBuilder(std::string_view text, const std::string& name)
        : text_(text), name_(name), position_(text.data()), end_(text.data() + text.size()) {}

    Json build() {
        Json::sax_parse(SharedCursor{&position_}, SharedCursor{&end_}, this);
        return std::move(root_);
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t&) override { return false; }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        return true;
    }

    bool start_object(std::size_t) override {
        open(Json::object())[offsetKey] = offset();
        return true;
    }

    bool start_array(std::size_t) override {
        if (!open_.empty() && open_.back()->is_object() && key_ == "data")
            skipNumbers();
        open(Json::array());
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        if (const auto damage = findDamage(text_))
            throw Error(name_, damage->line, damage->cause);
        if (text_.find('\0') != std::string_view::npos)
            fail("not UTF-8 text; save it as UTF-8");
        const std::string_view what = error.what();
        // It starts with an id and a position of the parser's own, which skipped tile data makes wrong.
        std::string_view cause = what.substr(what.find(']') + 1);
        for (const std::string_view lead : {": ", " - "})
            if (const std::size_t end = cause.find(lead); end < cause.find("; last read"))
                cause.remove_prefix(end + lead.size());
        const bool isCutShort = what.find("unexpected end of input") != std::string_view::npos ||
                                (position_ == end_ && !text_.ends_with('}'));
        fail(isCutShort
                 ? "not valid JSON: the file seems cut short, so save or restore it again"
                 : fmt::format("not valid JSON: {}", trimmed(cause.substr(0, cause.find("; last read")))));
    }

private:
    std::size_t offset() const { return std::size_t(position_ - text_.data()); }

    [[noreturn]] void fail(const std::string& message) const {
        throw Error(name_, lineAt(text_, std::max<std::size_t>(offset(), 1) - 1), message);
    }

    Json* add(Json value) {
        Json& slot = open_.empty()              ? root_
                     : open_.back()->is_array() ? open_.back()->emplace_back()
                                                : (*open_.back())[key_];
        slot = std::move(value);
        return &slot;
    }

    Json& open(Json container) {
        if (open_.size() > 3 * limits::nesting)
            fail(fmt::format("nested deeper than the limit of {} levels", limits::nesting));
        return *open_.emplace_back(add(std::move(container)));
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    // If the array just opened holds only numbers, moves the parser to its closing bracket. That is safe,
    // since the parser does not read ahead after a bracket.
    void skipNumbers() {
        const std::size_t close = text_.find(']', offset());
        if (close == std::string_view::npos)
            return;
        const std::string_view inside = text_.substr(offset(), close - offset());
        char other = 0;
        for (const char c : inside)
            other |= char((c < '0' || c > '9') && c != ',' && static_cast<unsigned char>(c) > ' ');
        if (other != 0)
            return;
        (*open_.back())[dataTextKey] = {offset(), close};
        position_ = text_.data() + close;
    }

    std::string_view text_;
    const std::string& name_;
    const char *position_, *end_;
    Json root_;
    std::vector<Json*> open_;
    std::string key_;
};

} // namespace

Json parseJsonTree(std::string_view text, const std::string& name) {
    return TreeBuilder(text, name).build();
}

const Json& member(const Json& object, const std::string& key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

bool has(const Json& object, const std::string& key) {
    return !member(object, key).is_null();
}

ValueKind kindOf(std::string_view key) {
    using enum ValueKind;
    static const std::map<std::string_view, ValueKind> kinds = [] {
        std::map<std::string_view, ValueKind> all;
        for (const char* name : {"x",           "y",          "width",           "height",
                                 "rotation",    "opacity",    "offsetx",         "offsety",
                                 "parallaxx",   "parallaxy",  "parallaxoriginx", "parallaxoriginy",
                                 "tilewidth",   "tileheight", "margin",          "spacing",
                                 "firstgid",    "tileid",     "duration",        "hexsidelength",
                                 "skewx",       "skewy",      "pixelsize",       "multiplierX",
                                 "multiplierY", "offsetX",    "offsetY",         "id",
                                 "gid"})
            all[name] = number;
        for (const char* name : {"visible", "infinite", "repeatx", "repeaty", "ellipse", "capsule", "point",
                                 "wrap", "bold", "italic", "underline", "strikeout", "kerning"})
            all[name] = flag;
        for (const char* name : {"name",
                                 "type",
                                 "class",
                                 "propertytype",
                                 "source",
                                 "template",
                                 "image",
                                 "fileName",
                                 "regexp",
                                 "orientation",
                                 "renderorder",
                                 "staggeraxis",
                                 "staggerindex",
                                 "draworder",
                                 "mode",
                                 "encoding",
                                 "compression",
                                 "objectalignment",
                                 "tilerendersize",
                                 "fillmode",
                                 "backgroundcolor",
                                 "tintcolor",
                                 "transparentcolor",
                                 "color",
                                 "fontfamily",
                                 "halign",
                                 "valign"})
            all[name] = text;
        return all;
    }();
    const auto found = kinds.find(key);
    return found == kinds.end() ? other : found->second;
}

std::string scalarText(const Json& value) {
    if (value.is_number_float())
        return fmt::format("{}", value.get<double>());
    if (value.is_number_unsigned())
        return fmt::format("{}", value.get<std::uint64_t>());
    if (value.is_boolean())
        return value == true ? "1" : "0";
    std::string text = value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
    // A NUL would silently cut the text short, so it becomes a control character that is refused later.
    std::replace(text.begin(), text.end(), '\0', '\x01');
    return text;
}

std::string shownText(const Json& value) {
    return value.is_object() ? "{...}" : value.is_array() ? "[...]" : value.dump();
}

std::string numberTextOf(const Json& value) {
    const bool mayBeNumber = value.is_number() || (value.is_string() && !scalarText(value).empty());
    return mayBeNumber ? scalarText(value) : shownText(value);
}

bool isSignedGid(const Json& value) {
    return value.is_number_integer() && value.get<double>() < 0 && value.get<double>() >= INT32_MIN;
}

} // namespace cellbake::tiled
