#include "lint/source.hpp"

#include "core/lookup.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "scene/layer_state.hpp"

#include <fmt/format.h>

#include <sstream>

namespace cellbake::lint {
namespace {

void readAcceptance(Source& source) {
    for (const Property& property : source.properties()) {
        if (!matchesGlob(acceptProperty, property.name))
            continue;
        std::string text = folded(property.value);
        std::replace(text.begin(), text.end(), ',', ' ');
        std::istringstream words(text);
        for (std::string word; words >> word;) {
            if (const auto kind = enumNamed<std::size_t>(kindNames, word))
                source.accepted.set(*kind);
            else if (word == "true")
                source.accepted.set();
            else if (word != "false")
                source.origin().fail(fmt::format("{}: {} has \"{}\", but takes true or some of: {}",
                                                 source.label(), acceptProperty, word,
                                                 joinedWith(kindNames, ", ")));
        }
    }
}

} // namespace

const tiled::Origin& Source::origin() const {
    return object ? object->origin : layer ? layer->origin : map->origin;
}

const Properties& Source::properties() const {
    return object ? object->properties : layer ? layer->properties : map->properties;
}

std::string Source::label() const {
    if (!object)
        return layer ? fmt::format("layer \"{}\"", layer->name) : "the map";
    const std::string& name = object->name.empty() ? object->className : object->name;
    if (object->id == 0)
        return name.empty() ? fmt::format("an object of layer \"{}\"", layer->name) : '"' + name + '"';
    return name.empty() ? fmt::format("object {}", object->id)
                        : fmt::format("\"{}\" (object {})", name, object->id);
}

Blame Source::blame() const {
    const auto& [file, node] = origin();
    return {file->name(),
            file->lineOf(node),
            object ? object->id : 0,
            object ? object->name : "",
            layer ? layer->name : "",
            label(),
            accepted};
}

bool Source::matches(const std::vector<std::string>& globs) const {
    const std::string& className = object ? object->className : layer ? layer->className : map->className;
    return isNamed(globs, object  ? object->name
                          : layer ? layer->name
                                  : "") ||
           (!className.empty() && isNamed(globs, className)) ||
           (parent && parent->layer && parent->matches(globs));
}

Sources::Sources(const std::vector<tiled::Map>& maps) {
    int lastId = 0;
    for (const tiled::Map& map : maps) {
        ObjectIds& ids = ids_.try_emplace(&map, map, lastId).first->second;
        addLayers(map.layers, add({&map}), ids);
        lastId = ids.last();
    }
}

const Source& Sources::add(Source source) {
    readAcceptance(source);
    return all_.emplace_back(source);
}

void Sources::addLayers(const std::vector<tiled::Layer>& layers, const Source& parent, ObjectIds& ids) {
    for (const tiled::Layer& layer : layers) {
        const Source& own = add({parent.map, &layer, nullptr, parent.accepted,
                                 parent.hasParallax || layer.parallax != Vec2{1, 1}, &parent});
        if (layer.kind != tiled::LayerKind::group)
            layers_.emplace(layer.name, &own);
        for (const tiled::Object& object : layer.objects)
            objects_[ids.assign(object)] =
                &add({own.map, &layer, &object, own.accepted, own.hasParallax, &own});
        addLayers(layer.layers, own, ids);
    }
}

const Source* Sources::object(int id) const {
    const auto found = objects_.find(id);
    return found == objects_.end() ? nullptr : found->second;
}

std::vector<const Source*> Sources::layersNamed(const std::string& name) const {
    std::vector<const Source*> named;
    for (auto [each, end] = layers_.equal_range(name); each != end; ++each)
        named.push_back(each->second);
    return named;
}

} // namespace cellbake::lint
