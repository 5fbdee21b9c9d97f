// Small values that maps, tilesets and templates all use.
#pragma once

#include "tiled/document.hpp"

#include <initializer_list>

namespace cellbake::tiled {

/// The position of the attribute's value among `choices`; 0 when it is absent.
std::size_t readChoice(const Document& document, pugi::xml_node node, const char* attribute,
                       std::initializer_list<std::string_view> choices);

std::uint32_t readGid(const SourceXml& file, pugi::xml_node node);

/// #RGB, #RRGGBB or #AARRGGBB. Nothing when it is absent. Without the #, Tiled ignores all but a transparent
/// colour.
std::optional<Colour> readColour(const Document& document, pugi::xml_node node, const char* attribute);

/// Objects and tiles have said `type`, then `class`, then `type` again.
std::string readClassName(const Document& document, pugi::xml_node node);

/// The `image` child of `owner`, if it names or holds a picture.
std::optional<ImageRef> readImageRef(const Document& document, pugi::xml_node owner);

} // namespace cellbake::tiled
