// Parses JSON into a tree that remembers where its objects stood, so that errors can name a line.
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace cellbake::tiled {

using Json = nlohmann::json;

/// Every object gets this key, which holds its offset in the text.
inline const std::string offsetKey = "\x01offset";

/// An array of plain numbers under the key "data" is most of a map, and is not parsed into the tree.
/// This key, beside an empty array, holds the offsets of the two ends of its text.
inline const std::string dataTextKey = "\x01text";

/// Throws an Error that blames the file `name`.
Json parseJsonTree(std::string_view text, const std::string& name);

} // namespace cellbake::tiled
