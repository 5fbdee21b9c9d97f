#pragma once

#include "tiled/source_xml.hpp"

#include <memory>

namespace cellbake::tiled {

/// Marks a property whose type JSON leaves out, and which the project's class may know better.
inline constexpr const char* guessedTypeAttribute = "guessed";

/// Marks a layer that is invisible only because its JSON leaves out `visible` or `opacity`.
inline constexpr const char* unstatedAttribute = "unstated";

/// Whether an attribute is one of ours, which the user's file does not have.
inline bool isTranslatorsMark(std::string_view attribute) {
    return attribute == SourceXml::originAttribute || attribute == guessedTypeAttribute ||
           attribute == unstatedAttribute;
}

/// Rewrites a file of Tiled's JSON, old forms included, as the XML that Tiled would save.
/// Worlds and projects, which have no XML form, get one in the same style.
/// `rootName` says what the file is when it does not say so itself.
std::shared_ptr<SourceXml> translateJson(std::string name, std::string text, const std::string& rootName);

} // namespace cellbake::tiled
