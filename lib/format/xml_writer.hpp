#pragma once

#include "core/text.hpp"

namespace cellbake {

/// Writes XML straight into text, one element on each line. pugixml's tree would take most of the
/// time of a map with many outlines.
class XmlWriter {
public:
    /// Starts an element inside the one that is open.
    XmlWriter& open(std::string_view tag) {
        if (isInTag_)
            text_ += ">\n";
        (text_ += '<') += open_.emplace_back(tag);
        isInTag_ = true;
        return *this;
    }

    void close() {
        if (isInTag_)
            text_ += " />\n";
        else
            ((text_ += "</") += open_.back()) += ">\n";
        open_.pop_back();
        isInTag_ = false;
    }

    // Attributes come before an element's children.
    XmlWriter& set(std::string_view name, std::string_view value) {
        startAttribute(name);
        for (const char c : value) {
            if (c == '&' || c == '<' || c == '"')
                text_ += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&quot;";
            else if (static_cast<unsigned char>(c) < ' ')
                text_ += {'&', '#', char('0' + c / 10), char('0' + c % 10), ';'};
            else
                text_ += c;
        }
        return endAttribute();
    }
    XmlWriter& set(std::string_view name, double value) {
        appendNumber(startAttribute(name), value);
        return endAttribute();
    }
    XmlWriter& setPoints(std::string_view name, std::span<const Vec2> points) {
        appendPoints(startAttribute(name), points);
        return endAttribute();
    }
    XmlWriter& setUnlessEmpty(std::string_view name, std::string_view value) {
        return value.empty() ? *this : set(name, value);
    }

    /// Closes all that is open.
    std::string finish() {
        while (!open_.empty())
            close();
        return std::move(text_);
    }

private:
    std::string& startAttribute(std::string_view name) { return ((text_ += ' ') += name) += "=\""; }
    XmlWriter& endAttribute() {
        text_ += '"';
        return *this;
    }

    std::string text_;
    std::vector<std::string_view> open_;
    bool isInTag_ = false;
};

} // namespace cellbake
