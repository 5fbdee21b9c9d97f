// Names and other text of users, which is UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace cellbake {

/// One spelling for all letter cases and Unicode forms of a name.
std::string folded(std::string_view text);

/// `*` matches any run of characters and `?` any one. Case is ignored.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// Valid UTF-8 without the control characters that XML cannot hold.
bool isXmlText(std::string_view text);

/// An attribute name that every XML parser takes, with or without namespaces.
bool isXmlName(std::string_view text);

/// One line that cannot steer a terminal or a CI runner: control characters, and bytes that are not UTF-8,
/// are written as \x1b.
std::string printable(std::string_view text);

} // namespace cellbake
