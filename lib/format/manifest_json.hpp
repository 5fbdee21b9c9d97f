// What the readers of the manifest's two parts share.
#pragma once

#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "format/manifest.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <functional>

namespace cellbake::manifest_json {

using Json = nlohmann::json;

inline void require(bool condition, const char* what) {
    if (!condition)
        throw Error(fmt::format("{} is not valid", what));
}

inline double real(const Json& value, double limit = limits::coordinate) {
    require(std::abs(value.get<double>()) <= limit, "a number");
    return value.get<double>();
}

inline int integer(const Json& value) {
    return int(real(value));
}

inline Hash readHash(const Json& value) {
    const auto hash = parseHash(value.get_ref<const std::string&>());
    require(hash.has_value(), "a hash");
    return *hash;
}

template <class Enum, class Names>
Enum readName(const Json& value, const Names& names) {
    const auto named = enumNamed<Enum>(names, value.get<std::string>());
    if (!named)
        throw Error("a name is not valid");
    return *named;
}

/// Parses a finished manifest and hands it to `read`. Whatever that throws becomes an Error about `name`.
void parse(std::string_view text, const std::string& name, const std::function<void(const Json&)>& read);

Manifest readGamePart(const Json& root);

} // namespace cellbake::manifest_json
