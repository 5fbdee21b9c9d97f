#include "tiled/properties.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "tiled/json_to_xml.hpp"
#include "tiled/references.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace cellbake::tiled {
namespace {

std::size_t countValues(const Property& property) {
    std::size_t count = 1 + (property.name.size() + property.type.size() + property.customType.size() +
                             property.value.size()) /
                                limits::valueBytes;
    for (const Property& member : property.members)
        count += countValues(member);
    return count;
}

/// Classes inside classes multiply, so a small file could ask for any amount of memory.
void addWithinLimit(Properties& properties, std::size_t& count, Property property, const Origin& origin) {
    if ((count += countValues(property)) > limits::propertyValues)
        origin.fail(
            fmt::format("these properties hold more than the limit of {} values", limits::propertyValues));
    properties.push_back(std::move(property));
}

} // namespace

Properties merged(const Properties& under, Properties over) {
    const auto byName = [](const Property& a, const Property& b) { return a.name < b.name; };
    if (over.size() > 1) {
        // Of several with one name, the last counts.
        std::reverse(over.begin(), over.end());
        std::stable_sort(over.begin(), over.end(), byName);
        const auto sameName = [](const Property& a, const Property& b) { return a.name == b.name; };
        over.erase(std::unique(over.begin(), over.end(), sameName), over.end());
    }
    if (under.empty())
        return over;
    Properties all;
    all.reserve(std::max(under.size(), over.size()));
    std::set_union(over.begin(), over.end(), under.begin(), under.end(), std::back_inserter(all), byName);
    return all;
}

const Property* findSorted(const Properties& properties, std::string_view name) {
    const auto found = std::partition_point(properties.begin(), properties.end(),
                                            [&](const Property& property) { return property.name < name; });
    return found != properties.end() && found->name == name ? &*found : nullptr;
}

PropertyReader::PropertyReader(const std::optional<Path>& project, Path base, InputFiles& files, Notes& notes,
                               Budgets& budgets)
    : notes_(notes), base_(std::move(base)), budgets_(budgets) {
    if (!project)
        return;
    files.used.insert(*project);
    const Document document = openDocument(*project, DocumentKind::project, files.tree());
    for (const pugi::xml_node node : document->root().children("propertytype")) {
        Class definition{document, node, {}};
        for (const pugi::xml_node use : node.children("use"))
            definition.uses.insert(document->text(use, "value"));
        if (document->text(node, "type") == "class")
            classes_[document->text(node, "name")].push_back(std::move(definition));
    }
    const std::string oldTypes = document->text(document->root(), "objectTypesFile");
    if (oldTypes.empty())
        return;
    const auto path = files.find(referredPath(document.folder(), oldTypes));
    if (!path) {
        notes.add(fmt::format("{}: the object types file {} is missing", document->name(), oldTypes));
        return;
    }
    const Document types = openDocument(*path, DocumentKind::objectTypes, files.tree());
    for (const pugi::xml_node node : types->root().children("objecttype"))
        addObjectType(types, node);
}

/// As in Tiled, an object type replaces a class of the same name that is used for objects or tiles.
void PropertyReader::addObjectType(const Document& document, pugi::xml_node node) {
    std::vector<Class>& named = classes_[document->text(node, "name")];
    const auto replaced = std::find_if(named.begin(), named.end(), [](const Class& other) {
        return other.uses.contains("object") || other.uses.contains("tile");
    });
    (replaced == named.end() ? named.emplace_back() : *replaced) = {document, node, {"object", "tile"}};
}

PropertyReader::Class* PropertyReader::findClass(const std::string& name, std::string_view use) {
    if (const auto named = classes_.find(name); named != classes_.end() && !name.empty())
        for (Class& definition : named->second)
            if (definition.uses.contains(use))
                return &definition;
    return nullptr;
}

void PropertyReader::count(const Properties& properties, const Origin& blamed) const {
    for (const Property& property : properties)
        if (!budgets_.values.spend(countValues(property)))
            blamed.fail(budgets_.values.refusal());
}

Properties PropertyReader::read(const Document& document, pugi::xml_node owner) {
    return readMembers(document, owner, {});
}

Properties PropertyReader::withDefaults(const std::string& className, std::string_view use, Properties own) {
    Class* definition = findClass(className, use);
    if (definition)
        return merged(membersOf(*definition), std::move(own));
    return own;
}

const Properties& PropertyReader::membersOf(Class& definition) {
    if (!definition.members) {
        definition.isBeingRead = true;
        definition.members = read(definition.document, definition.node);
        definition.isBeingRead = false;
        count(*definition.members, definition.document.origin(definition.node));
    }
    return *definition.members;
}

Properties PropertyReader::readMembers(const Document& document, pugi::xml_node owner,
                                       const Properties& defaults) {
    Properties own;
    std::size_t count = 0;
    const auto readChildren = [&](pugi::xml_node parent) {
        for (const pugi::xml_node node : parent.children("property"))
            if (auto property = readOne(document, node, findSorted(defaults, node.attribute("name").value())))
                addWithinLimit(own, count, std::move(*property), document.origin(node));
    };
    readChildren(owner); // An object type has no `properties` element.
    for (const pugi::xml_node list : owner.children("properties"))
        readChildren(list);
    return merged(defaults, std::move(own));
}

std::optional<Property> PropertyReader::readOne(const Document& document, pugi::xml_node node,
                                                const Property* declared) {
    Property property{document->text(node, "name"),
                      document->text(node, "type"),
                      document->text(node, "propertytype"),
                      {},
                      {}};
    if (declared && node.attribute(guessedTypeAttribute)) {
        property.type = declared->type;
        property.customType = declared->customType;
    }
    if (property.type.empty())
        property.type = "string";
    if (property.isScalar()) {
        readScalar(property, document, node);
        return property;
    }
    Class* definition = findClass(property.customType, "property");
    if (definition && definition->isBeingRead)
        return std::nullopt; // Tiled drops a member that would contain itself.
    if (++depth_ > limits::nesting)
        document->fail(
            node, fmt::format("properties are nested deeper than the limit of {} levels", limits::nesting));
    if (property.type == "list") {
        std::size_t count = 0;
        for (const pugi::xml_node item : node.children("item"))
            if (auto member = readOne(document, item, nullptr))
                addWithinLimit(property.members, count, std::move(*member), document.origin(item));
    } else if (declared && declared->customType == property.customType) {
        property.members = readMembers(document, node, declared->members);
    } else {
        const Properties none;
        property.members = readMembers(document, node, definition ? membersOf(*definition) : none);
    }
    --depth_;
    return property;
}

/// One spelling for each value, so that XML and JSON bake alike.
void PropertyReader::readScalar(Property& property, const Document& document, pugi::xml_node node) {
    std::string& value = property.value =
        document->text(node, node.attribute("default") ? "default" : "value");
    if (value.empty())
        value = document->content(node);
    const std::string& type = property.type;
    const auto whole = value.empty() ? 0 : parseInteger(value);
    const auto number = value.empty() ? 0 : parseReal(value);
    const bool isWhole = type == "int" || type == "object";
    if (type == "bool") {
        value = value.empty() || value == "0" || folded(value) == "false" ? "false" : "true";
    } else if (type == "color") {
        value = folded(value);
    } else if (type == "file") {
        value = rebased(value, document.folder(), base_);
    } else if (isWhole && whole) {
        value = fmt::format("{}", *whole);
    } else if (number &&
               (type == "float" || (isWhole && *number == std::floor(*number) && std::abs(*number) < 1e15))) {
        value = fmt::format("{}", *number);
    } else if (type != "string" && folded(value) == "nan") {
        document->fail(node,
                       fmt::format("property \"{}\" is NaN, which is not a valid {}", property.name, type));
    } else if (type != "string") {
        notes_.add(fmt::format("{}: property \"{}\" is not a valid {}, and is kept as a string",
                               document->name(), property.name, type));
        property.type = "string";
    }
}

} // namespace cellbake::tiled
