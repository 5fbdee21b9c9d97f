#include "diff/facts.hpp"

#include "diff/pairs.hpp"

#include <fmt/format.h>

namespace cellbake::diff {
namespace {

/// So that a name cannot pass for a path.
std::string escaped(std::string_view name, std::string_view separators) {
    std::string text;
    for (const char c : name) {
        if (c == '\\' || separators.find(c) != std::string_view::npos)
            text += '\\';
        text += c;
    }
    return text;
}

} // namespace

Facts& Facts::add(const std::string& field, std::string text) {
    if (!text.empty())
        values_[field] = {std::move(text)};
    return *this;
}

Facts& Facts::add(const Properties& properties, const std::string& prefix) {
    for (const Property& property : properties)
        addProperty(prefix + escaped(property.name, ".["), property);
    return *this;
}

void Facts::addProperty(const std::string& field, const Property& property) {
    values_[field] = {property.value,
                      property.type + (property.customType.empty() ? "" : " ") + property.customType};
    if (property.type != "list")
        add(property.members, field + ".");
    else
        for (std::size_t i = 0; i < property.members.size(); ++i)
            addProperty(fmt::format("{}[{}]", field, i), property.members[i]);
}

std::vector<Edit> Facts::editsTo(const Facts& after) const {
    const auto copyOf = [](const Value* value) { return value ? std::optional(*value) : std::nullopt; };
    std::vector<Edit> edits;
    forEachPair(values_, after.values_, [&](const std::string& field, const Value* old, const Value* now) {
        if (!old || !now || *old != *now)
            edits.push_back({field, copyOf(old), copyOf(now)});
    });
    return edits;
}

LayerNames::LayerNames(const Layout& layout) : layers_(layout.layers) {
    std::map<std::string, int> uses;
    for (const LayerEntry& layer : layers_) {
        std::string path = (layer.parent < 0 ? "" : paths_[layer.parent] + "/") + escaped(layer.name, "/#");
        if (const int number = ++uses[path]; number > 1 || path.empty())
            path += fmt::format("#{}", number);
        paths_.push_back(std::move(path));
    }
}

Switches LayerNames::switchesOf(int index) const {
    Switches names;
    for (; index >= 0; index = layers_[index].parent)
        if (layers_[index].startsOn)
            names.push_back(layers_[index].name);
    return names;
}

} // namespace cellbake::diff
