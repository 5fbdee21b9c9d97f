#pragma once

#include "core/xml.hpp"

namespace cellbake::tiled {

/// One of the user's files: XML as it was saved, or a translation of JSON.
class SourceXml : public XmlFile {
public:
    using XmlFile::XmlFile;

    /// An empty document for a translation of `text`. Its elements say where they came from by `markOrigin`.
    struct Translation {};
    SourceXml(Translation, std::string name, std::string text);
    static void markOrigin(pugi::xml_node node, std::size_t offset);
    static constexpr const char* originAttribute = "cellbake-origin";

    const std::string& source() const { return text_; }
    pugi::xml_document& document() { return document_; }
    int lineOf(pugi::xml_node node) const override;

    // These two throw for text that XML cannot hold, since it could not be written to the output.
    std::string text(pugi::xml_node node, const char* attribute) const;
    std::string content(pugi::xml_node node) const;

private:
    std::string checkedText(pugi::xml_node node, std::string text) const;
};

} // namespace cellbake::tiled
