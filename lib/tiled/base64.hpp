#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cellbake::tiled {

/// Nothing when the text holds more than base64 and white space.
std::optional<std::string> decodeBase64(std::string_view text);

} // namespace cellbake::tiled
