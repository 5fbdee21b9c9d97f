#include "tiled/source_xml.hpp"

#include "core/unicode.hpp"

#include <fmt/format.h>

namespace cellbake::tiled {

SourceXml::SourceXml(Translation, std::string name, std::string text) {
    name_ = std::move(name);
    text_ = std::move(text);
}

void SourceXml::markOrigin(pugi::xml_node node, std::size_t offset) {
    node.append_attribute(originAttribute) = fmt::format_int(offset).c_str();
}

int SourceXml::lineOf(pugi::xml_node node) const {
    for (; node.parent(); node = node.parent()) {
        const std::ptrdiff_t offset = node.attribute(originAttribute).as_llong(node.offset_debug());
        if (offset >= 0)
            return lineAtOffset(offset);
    }
    return 0;
}

std::string SourceXml::checkedText(pugi::xml_node node, std::string text) const {
    if (!isXmlText(text))
        fail(node, "the text here is not UTF-8, or holds a control character; remove it or save as UTF-8");
    return text;
}

std::string SourceXml::text(pugi::xml_node node, const char* attribute) const {
    return checkedText(node, node.attribute(attribute).value());
}

std::string SourceXml::content(pugi::xml_node node) const {
    std::string text;
    for (const pugi::xml_node child : node)
        text += child.value();
    return checkedText(node, std::move(text));
}

} // namespace cellbake::tiled
