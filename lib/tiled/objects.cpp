#include "tiled/library.hpp"

#include "tiled/references.hpp"
#include "tiled/values.hpp"

#include <fmt/format.h>

#include <utility>

namespace cellbake::tiled {
namespace {

constexpr std::pair<const char*, Shape> shapeElements[]{
    {"ellipse", Shape::ellipse},   {"capsule", Shape::capsule}, {"polygon", Shape::polygon},
    {"polyline", Shape::polyline}, {"point", Shape::point},     {"text", Shape::text}};

constexpr const char* textStyles[]{"fontfamily", "pixelsize", "wrap",    "color",  "bold",  "italic",
                                   "underline",  "strikeout", "kerning", "halign", "valign"};

void readShape(Object& object, const Document& document, pugi::xml_node node) {
    for (const auto& [name, shape] : shapeElements) {
        const pugi::xml_node element = node.child(name);
        if (!element)
            continue;
        object.shape = shape;
        object.points = document->points(element, "points");
        object.text = document->content(element);
        object.textStyle.clear();
        for (const char* style : textStyles)
            if (shape == Shape::text && element.attribute(style))
                object.textStyle.emplace_back(style, document->text(element, style));
    }
}

const Tile* tileOf(const Object& object) {
    return object.tile.tileset ? object.tile.tileset->findTile(object.tile.id) : nullptr;
}

bool isInstance(pugi::xml_node object) {
    return *object.attribute("template").value() != '\0';
}

} // namespace

const Library::Template& Library::openTemplate(const Document& referrer, pugi::xml_node instance) {
    const std::string source = referrer->text(instance, "template");
    const Path wanted = referredPath(referrer.folder(), source);
    if (const auto known = templates_.find(wanted); known != templates_.end())
        return known->second;
    const auto path = files_.find(wanted);
    if (!path)
        referrer->fail(instance, fmt::format("object {}: the template \"{}\" is missing: there is no {}",
                                             instance.attribute("id").value(), source, displayName(wanted)));
    enter(*path, referrer.origin(instance));
    const Document document = openDocument(*path, DocumentKind::objectTemplate, files_.tree());
    if (!document->root().child("object"))
        document->fail(document->root(), "the template holds no object");
    Object object = readOwnFields(document, document->root().child("object"), readTilesets(document));
    beingRead_.erase(*path);
    count(object);
    Properties properties = std::exchange(object.properties, {});
    return templates_[wanted] = {std::move(object), std::move(properties)};
}

Object Library::readOwnFields(const Document& document, pugi::xml_node node, const TilesetTable& tilesets) {
    static const Template none{};
    const Template& base = isInstance(node) ? openTemplate(document, node) : none;
    Object object = base.object;
    object.origin = document.origin(node);
    object.id = std::max(0, document->integer(node, "id", 0));
    object.position = {document->real(node, "x", 0), document->real(node, "y", 0)};
    if (std::string name = document->text(node, "name"); !name.empty())
        object.name = std::move(name);
    if (std::string className = readClassName(document, node); !className.empty())
        object.className = std::move(className);
    const Vec2 size{document->real(node, "width", 0), document->real(node, "height", 0)};
    if (!isInstance(node) || (size.x > 0 && size.y > 0))
        object.size = size;
    object.rotation = document->real(node, "rotation", object.rotation);
    object.opacity = std::clamp(document->real(node, "opacity", object.opacity), 0.0, 1.0);
    object.visible = document->flag(node, "visible", object.visible);
    readShape(object, document, node);
    if (const std::uint32_t gid = readGid(*document.xml, node); (gid & idMask) != 0) {
        object.tile = tilesets.resolve(gid);
        object.shape = Shape::tile;
    }
    // An instance takes its template's class, even when it shows another tile.
    if (const Tile* tile = tileOf(object); tile && object.className.empty() && !isInstance(node))
        object.className = tile->className;
    object.properties = merged(base.properties, properties_.read(document, node));
    return object;
}

Object Library::readObject(const Document& document, pugi::xml_node node, const TilesetTable& tilesets) {
    // The lock is needed only for templates, classes and properties, which the threads share.
    std::unique_lock lock(mutex_, std::defer_lock);
    if (node.attribute("template") || node.child("properties") || node.child("property"))
        lock.lock();
    Object object;
    try {
        // A failure leaves the shared state half changed, so the other threads must stop at it too.
        if (lock && failure_)
            std::rethrow_exception(failure_);
        object = readOwnFields(document, node, tilesets);
    } catch (const Error&) {
        if (lock)
            failure_ = std::current_exception();
        throw;
    }
    if (const Tile* tile = tileOf(object))
        object.properties = merged(tile->ownProperties, std::move(object.properties));
    if (!object.className.empty()) {
        if (!lock)
            lock.lock();
        object.properties =
            properties_.withDefaults(object.className, "object", std::move(object.properties));
    }
    count(object);
    return object;
}

void Library::count(const Object& object) const {
    // The layer is blamed, since which of its objects passes a limit depends on the threads.
    const auto layer = [&] { return Origin{object.origin.file, object.origin.node.parent()}; };
    const auto spend = [&](Budget& budget, std::size_t amount) {
        if (!budget.spend(amount))
            layer().fail(budget.refusal());
    };
    spend(budgets_.objects, 1);
    spend(budgets_.points, object.points.size());
    spend(budgets_.values,
          (object.name.size() + object.className.size() + object.text.size()) / limits::valueBytes);
    if (!object.properties.empty())
        properties_.count(object.properties, layer());
}

} // namespace cellbake::tiled
