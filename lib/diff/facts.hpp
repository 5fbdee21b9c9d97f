// What is known of a thing, as named values, so that one routine can say what was edited.
#pragma once

#include "diff/difference.hpp"
#include "format/manifest.hpp"

namespace cellbake::diff {

class Facts {
public:
    /// Empty text is no fact.
    Facts& add(const std::string& field, std::string text);
    /// Each member of a class and item of a list is a fact of its own: "property stats.hp", "property
    /// loot[0]".
    Facts& add(const Properties& properties, const std::string& prefix = "property ");

    std::vector<Edit> editsTo(const Facts& after) const;

    auto operator<=>(const Facts&) const = default;

private:
    void addProperty(const std::string& field, const Property& property);

    std::map<std::string, Value> values_;
};

/// Names the layers of a map in a way that stays when other layers come and go, as their indices do not.
class LayerNames {
public:
    explicit LayerNames(const Layout& layout);

    /// "Houses/Roofs", and "Houses/Roofs#2" for the next of that name. Empty for `noSwitch`.
    std::string pathOf(int index) const { return index < 0 ? "" : paths_[index]; }
    Switches switchesOf(int index) const;

private:
    const std::vector<LayerEntry>& layers_;
    std::vector<std::string> paths_;
};

} // namespace cellbake::diff
