// Parses JSON into a tree that remembers where its objects stood, so that errors can name a line, and
// reads its values.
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

/// Null when there is none.
const Json& member(const Json& object, const std::string& key);
/// A null counts as a key that is not there.
bool has(const Json& object, const std::string& key);

/// Calls `visit` with each key and value that the user wrote.
template <class Visit>
void forEachMember(const Json& object, Visit visit) {
    if (object.is_object())
        for (const auto& [key, value] : object.get_ref<const Json::object_t&>())
            if (key != offsetKey && key != dataTextKey)
                visit(key, value);
}

enum class ValueKind { other, number, flag, text };

/// What Tiled's files have under a key.
ValueKind kindOf(std::string_view key);

/// As an attribute of XML would have it.
std::string scalarText(const Json& value);
/// How a message shows a value of the wrong type.
std::string shownText(const Json& value);
/// Tiled takes 0 for what is not a number, and JavaScript writes null for NaN. Here such a value becomes text
/// that a reader refuses if it needs the number.
std::string numberTextOf(const Json& value);
bool isSignedGid(const Json& value);

} // namespace cellbake::tiled
