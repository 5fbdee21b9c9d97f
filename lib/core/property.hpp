#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace cellbake {

/// A Tiled custom property.
struct Property {
    std::string name;       ///< Empty for an item of a list.
    std::string type;       ///< string, int, float, bool, color, file, object, class or list.
    std::string customType; ///< The name of the project's class or enum, if any.
    std::string value;      ///< Empty for a class or a list.
    std::vector<Property> members;

    bool operator==(const Property&) const = default;
    bool operator<(const Property& other) const {
        return std::tie(name, value, type, customType) !=
                       std::tie(other.name, other.value, other.type, other.customType)
                   ? std::tie(name, value, type, customType) <
                         std::tie(other.name, other.value, other.type, other.customType)
                   : std::lexicographical_compare(members.begin(), members.end(), other.members.begin(),
                                                  other.members.end());
    }
    bool isScalar() const { return type != "class" && type != "list"; }
};

/// Sorted by name.
using Properties = std::vector<Property>;

inline const Property* findProperty(const Properties& properties, std::string_view name) {
    const auto found = std::find_if(properties.begin(), properties.end(),
                                    [&](const Property& property) { return property.name == name; });
    return found == properties.end() ? nullptr : &*found;
}

} // namespace cellbake
