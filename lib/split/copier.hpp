#pragma once

#include "tiled/model.hpp"

#include <fmt/format.h>

#include <map>

namespace cellbake {

template <class Value>
void setAttribute(pugi::xml_node node, const char* name, const Value& value) {
    (node.attribute(name) ? node.attribute(name) : node.append_attribute(name)) =
        fmt::to_string(value).c_str();
}

/// Copies a map's own elements into other files, so that nothing is lost that Tiled knows and we do not.
class Copier {
public:
    /// The copies are for files in `folder`.
    Copier(const tiled::Map& map, Path folder);

    // Each appends a copy of `source` to `parent`, and gives that copy.
    pugi::xml_node withoutChildren(pugi::xml_node parent, pugi::xml_node source) const;
    pugi::xml_node withProperties(pugi::xml_node parent, pugi::xml_node source) const;
    pugi::xml_node whole(pugi::xml_node parent, pugi::xml_node source) const;

private:
    void learnTypes(pugi::xml_node owner, const Properties& properties);
    void learnType(pugi::xml_node node, const Property& property);

    Path from_, to_;
    /// JSON leaves out the types of a class's members, and XML needs them. So each such element maps to the
    /// property as it was read, from which its copy takes the type.
    std::map<pugi::xml_node, const Property*> untyped_;
};

} // namespace cellbake
