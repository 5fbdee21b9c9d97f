// Small values that maps, tilesets and templates all use.
#pragma once

#include "tiled/document.hpp"

#include <initializer_list>

namespace cellbake::tiled {

/// The position of the attribute's value among `choices`; 0 when it is absent.
std::size_t readChoice(const Document& document, pugi::xml_node node, const char* attribute,
                       std::span<const std::string_view> choices);
inline std::size_t readChoice(const Document& document, pugi::xml_node node, const char* attribute,
                              std::initializer_list<std::string_view> choices) {
    return readChoice(document, node, attribute, std::span(choices));
}

std::uint32_t readGid(const SourceXml& file, pugi::xml_node node);

/// Reads #RGB, #RRGGBB or #AARRGGBB. Nothing when the attribute is absent. As in Tiled, a colour without the
/// # counts as absent too, except in an image's `trans`.
std::optional<Colour> readColour(const Document& document, pugi::xml_node node, const char* attribute);

/// The class of an object or tile. Tiled 1.9 calls the attribute `class`, and other versions `type`.
std::string readClassName(const Document& document, pugi::xml_node node);

/// The `image` child of `owner`, if it names a file or holds embedded data.
std::optional<ImageRef> readImageRef(const Document& document, pugi::xml_node owner);

/// Nothing when the text holds more than base64 and white space.
std::optional<std::string> decodeBase64(std::string_view text);

} // namespace cellbake::tiled
