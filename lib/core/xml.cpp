#include "core/xml.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

struct DeepNodeFinder : pugi::xml_tree_walker {
    pugi::xml_node found;

    bool for_each(pugi::xml_node& node) override {
        // A class property takes two elements for each level.
        if (depth() > 3 * limits::nesting)
            found = node;
        return !found;
    }
};

bool isInRange(double value) {
    return std::abs(value) <= limits::coordinate;
}

} // namespace

XmlFile::XmlFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    const auto result =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    encoding_ = result.encoding;
    if (!result) {
        if (const auto damage = findDamage(text_))
            throw Error(name_, damage->line, damage->cause);
        const bool atEnd = text_.find('>', std::size_t(result.offset) + 1) == std::string::npos;
        throw Error(name_, lineAtOffset(result.offset),
                    fmt::format("not valid XML: {}{}", result.description(),
                                atEnd ? "; the file seems cut short, so save or restore it again" : ""));
    }
    if (DeepNodeFinder finder; !document_.traverse(finder))
        fail(finder.found, fmt::format("nested deeper than the limit of {} levels", limits::nesting));
}

int XmlFile::lineAtOffset(std::ptrdiff_t offset) const {
    // pugixml gives an offset into the UTF-8 that it converted the file to. In UTF-16, each ASCII character
    // takes twice as many bytes.
    const bool isUtf16 = encoding_ == pugi::encoding_utf16_le || encoding_ == pugi::encoding_utf16_be;
    const std::string_view text = text_;
    const std::size_t byte = std::min(std::size_t(offset) * (isUtf16 ? 2 : 1), text.size());

    // Lint asks for thousands of lines, so the file is counted through only once.
    constexpr std::size_t page = 4096;
    std::call_once(linesCounted_, [&] {
        linesBeforePage_ = {0};
        for (std::size_t start = 0; start < text.size(); start += page)
            linesBeforePage_.push_back(linesBeforePage_.back() + lineAt(text.substr(start), page) - 1);
    });
    return linesBeforePage_[byte / page] + lineAt(text.substr(byte / page * page), byte % page);
}

int XmlFile::lineOf(pugi::xml_node node) const {
    return node.offset_debug() < 0 ? 0 : lineAtOffset(node.offset_debug());
}

void XmlFile::fail(pugi::xml_node node, const std::string& message) const {
    throw Error(name_, lineOf(node), message);
}

void XmlFile::failValue(pugi::xml_node node, const char* attribute, const std::string& wanted) const {
    std::string subject = node.name();
    if (const auto name = node.attribute("name"); !name.empty() && *name.value() != '\0')
        subject += fmt::format(" \"{}\"", name.value());
    else if (const auto id = node.attribute("id"))
        subject += fmt::format(" {}", id.value());
    const auto value = node.attribute(attribute);
    fail(node, value ? fmt::format("{}: {} is \"{:.60}\", but must be {}", subject, attribute, value.value(),
                                   wanted)
                     : fmt::format("{}: {} is missing; it must be {}", subject, attribute, wanted));
}

double XmlFile::real(pugi::xml_node node, const char* attribute, std::optional<double> fallback) const {
    const std::string_view text = node.attribute(attribute).value();
    const auto value = text.empty() ? fallback : parseReal(text);
    if (!value || !isInRange(*value))
        failValue(node, attribute, fmt::format("a number within the limit of ±{}", limits::coordinate));
    return *value;
}

int XmlFile::integer(pugi::xml_node node, const char* attribute, std::optional<int> fallback,
                     int least) const {
    const std::string_view text = node.attribute(attribute).value();
    if (text.empty() && fallback)
        return *fallback;
    const auto value = parseReal(text);
    if (!value || *value < least || !isInRange(*value) || *value != std::floor(*value))
        failValue(node, attribute,
                  fmt::format("a whole number from {} to the limit of {}", least, limits::coordinate));
    return int(*value);
}

bool XmlFile::flag(pugi::xml_node node, const char* attribute, bool fallback) const {
    // As in Tiled, only numbers count: a word such as "false" gives the fallback.
    return parseInteger(node.attribute(attribute).value()).value_or(fallback ? 1 : 0) != 0;
}

std::vector<Vec2> XmlFile::points(pugi::xml_node node, const char* attribute) const {
    auto points = parsePoints(node.attribute(attribute).value());
    if (!points || !std::all_of(points->begin(), points->end(),
                                [](Vec2 point) { return isInRange(point.x) && isInRange(point.y); }))
        failValue(node, attribute,
                  fmt::format("pairs of numbers x,y within the limit of ±{}", limits::coordinate));
    return std::move(*points);
}

} // namespace cellbake
