#pragma once

#include <nlohmann/json.hpp>

#include <cmath>

namespace cellbake {

/// A whole number is written without ".0".
inline nlohmann::ordered_json jsonNumber(double value) {
    using Json = nlohmann::ordered_json;
    return value == std::floor(value) ? Json(std::int64_t(value)) : Json(value);
}

} // namespace cellbake
