#include "tiled/maps.hpp"

#include "core/lookup.hpp"
#include "core/text.hpp"
#include "tiled/json_to_xml.hpp"
#include "tiled/library.hpp"
#include "tiled/project.hpp"
#include "tiled/tile_data.hpp"
#include "tiled/values.hpp"
#include "tiled/world.hpp"

#include <fmt/format.h>

namespace cellbake::tiled {
namespace {

using pugi::xml_node;

class MapReader {
public:
    /// All the maps of a world count toward the same `budgets`.
    MapReader(Document document, Library& library, Workers& workers, Notes& notes, Budgets& budgets)
        : document_(std::move(document)), library_(library), workers_(workers), notes_(notes),
          budgets_(budgets) {}

    /// Reads all but the layers' tile data, which is decoded afterwards.
    Map read() {
        const xml_node node = document_->root();
        map_.path = document_.path;
        map_.origin = document_.origin(node);
        readGrid(node);
        map_.parallaxOrigin = {document_->real(node, "parallaxoriginx", 0),
                               document_->real(node, "parallaxoriginy", 0)};
        map_.backgroundColour = readColour(document_, node, "backgroundcolor");
        if (const auto& colour = map_.backgroundColour)
            map_.background = fmt::format("#{}{:02x}{:02x}{:02x}",
                                          colour->alpha == 255 ? "" : fmt::format("{:02x}", colour->alpha),
                                          colour->red, colour->green, colour->blue);
        map_.className = document_->text(node, "class");
        map_.properties = readProperties(node, map_.className, "map");
        map_.tilesets = library_.readTilesets(document_);
        map_.layers = readLayers(node, 0);
        return std::move(map_);
    }

private:
    void readGrid(xml_node node) {
        map_.orientation = GridShape(readChoice(document_, node, "orientation", gridShapeNames));
        map_.infinite = document_->flag(node, "infinite");
        map_.size = readSize(node, "width", "height", map_.infinite ? 0 : 1);
        map_.tileSize = readSize(node, "tilewidth", "tileheight", 1);
        if (!map_.infinite)
            checkArea(node, map_.size, "the map");
        // As in Tiled, any other value means the default.
        const auto is = [&](const char* attribute, std::string_view value) {
            return node.attribute(attribute).value() == value;
        };
        map_.drawsUpward = is("renderorder", "right-up") || is("renderorder", "left-up");
        map_.drawsLeftward = is("renderorder", "left-down") || is("renderorder", "left-up");
        map_.staggersX = is("staggeraxis", "x");
        map_.staggersEven = is("staggerindex", "even");
        if (map_.orientation == GridShape::hexagonal)
            map_.hexSide = document_->integer(node, "hexsidelength", 0, 0);
        if (map_.orientation == GridShape::oblique)
            map_.skew = {document_->integer(node, "skewx", 0), document_->integer(node, "skewy", 0)};
    }

    Size readSize(xml_node node, const char* width, const char* height, int least) const {
        return {document_->integer(node, width, {}, least), document_->integer(node, height, {}, least)};
    }

    void checkArea(xml_node node, Size size, const std::string& subject) const {
        if (std::int64_t(size.area()) > limits::layerTiles)
            document_->fail(
                node, fmt::format("{} is {}x{} tiles, past the limit of {} in a layer; split it into a world",
                                  subject, size.width, size.height, limits::layerTiles));
    }

    Properties readProperties(xml_node node, const std::string& className, std::string_view use) {
        PropertyReader& reader = library_.properties();
        Properties properties = reader.withDefaults(className, use, reader.read(document_, node));
        reader.count(properties, document_.origin(node));
        return properties;
    }

    std::vector<Layer> readLayers(xml_node parent, int depth) {
        constexpr std::array<std::string_view, 4> elements{"layer", "objectgroup", "imagelayer", "group"};
        if (depth > limits::nesting)
            document_->fail(
                parent, fmt::format("groups are nested deeper than the limit of {} levels", limits::nesting));
        std::vector<Layer> layers;
        for (const xml_node node : parent) {
            const auto kind = enumNamed<LayerKind>(elements, node.name());
            if (!kind)
                continue;
            Layer& layer = layers.emplace_back(readCommon(node));
            layer.kind = *kind;
            if (layer.kind == LayerKind::tiles)
                readChunks(layer, node);
            else if (layer.kind == LayerKind::objects)
                readObjects(layer, node);
            else if (layer.kind == LayerKind::image)
                readImage(layer, node);
            else
                layer.layers = readLayers(node, depth + 1);
        }
        return layers;
    }

    Layer readCommon(xml_node node) {
        Layer layer;
        layer.origin = document_.origin(node);
        layer.name = document_->text(node, "name");
        layer.className = document_->text(node, "class");
        layer.properties = readProperties(node, layer.className, "layer");
        layer.offset = {document_->real(node, "offsetx", 0), document_->real(node, "offsety", 0)};
        layer.parallax = {document_->real(node, "parallaxx", 1), document_->real(node, "parallaxy", 1)};
        layer.opacity = std::clamp(document_->real(node, "opacity", 1), 0.0, 1.0);
        layer.visible = document_->flag(node, "visible", true);
        if (node.attribute(unstatedAttribute))
            notes_.add(fmt::format("{}: layer \"{}\" has no \"opacity\" or no \"visible\", so Tiled does "
                                   "not draw it, and nor do we",
                                   document_->name(), layer.name));
        // As in Tiled, an unknown mode means normal.
        layer.blend =
            enumNamed<BlendMode>(blendModeNames, node.attribute("mode").value()).value_or(BlendMode::normal);
        layer.tint = readColour(document_, node, "tintcolor").value_or(Colour{});
        return layer;
    }

    void readChunks(Layer& layer, xml_node node) {
        const Point shift{document_->integer(node, "x", 0), document_->integer(node, "y", 0)};
        const auto addChunk = [&](xml_node element, Point corner, Size size) {
            checkArea(element, size, fmt::format("layer \"{}\"", layer.name));
            if (!budgets_.tiles.spend(size.area()))
                document_->fail(element, budgets_.tiles.refusal());
            if (size.area() > 0)
                layer.chunks.push_back({Rect::at(corner + shift, size), {}, document_.origin(element)});
        };
        const xml_node data = node.child("data");
        for (const xml_node element : data.children("chunk"))
            addChunk(element, {document_->integer(element, "x", 0), document_->integer(element, "y", 0)},
                     readSize(element, "width", "height", 0));
        const bool isBlank = !data.child("tile") && trimmed(data.text().get()).empty();
        if (!data.child("chunk") && !(isBlank && (map_.infinite || !data.attribute("encoding"))))
            addChunk(data, {}, readSize(node, "width", "height", 1));
    }

    void readObjects(Layer& layer, xml_node node) {
        layer.sortsObjectsByY = readChoice(document_, node, "draworder", {"topdown", "index"}) == 0;
        const auto objects = node.children("object");
        const std::vector<xml_node> nodes(objects.begin(), objects.end());
        layer.objects.resize(nodes.size());
        workers_.forEachQuick(nodes.size(), [&](std::size_t i) {
            layer.objects[i] = library_.readObject(document_, nodes[i], map_.tilesets);
        });
    }

    void readImage(Layer& layer, xml_node node) const {
        layer.image = readImageRef(document_, node);
        layer.repeatsX = document_->flag(node, "repeatx");
        layer.repeatsY = document_->flag(node, "repeaty");
        if (!node.attribute("offsetx"))
            layer.offset = {document_->real(node, "x", 0), document_->real(node, "y", 0)};
    }

    Document document_;
    Library& library_;
    Workers& workers_;
    Notes& notes_;
    Budgets& budgets_;
    Map map_;
};

void decodeAllTiles(std::vector<Map>& maps, const Path& input, Budgets& budgets, Workers& workers) {
    const auto decode = [&](TileChunk& chunk) {
        decodeTiles(chunk);
        if (!budgets.placedTiles.spend(chunk.tiles.size()))
            throw Error(displayName(input), budgets.placedTiles.refusal());
    };
    // A chunk is unpacked whole. To save memory, chunks larger than this are not unpacked in parallel.
    constexpr std::size_t sharedArea = std::size_t(2048) * 2048;
    std::vector<TileChunk*> small;
    for (Map& map : maps)
        forEachLayer(map.layers, [&](Layer& layer) {
            for (TileChunk& chunk : layer.chunks)
                if (chunk.area.size().area() > sharedArea)
                    decode(chunk);
                else
                    small.push_back(&chunk);
        });
    workers.forEach(small.size(), [&](std::size_t i) { decode(*small[i]); });
}

} // namespace

std::vector<Map> readMaps(const Path& input, InputFiles& files, Workers& workers, Notes& notes) {
    const auto path = files.find(absolutePath(input));
    if (!path)
        throw Error(displayName(input), "there is no such file");
    Budgets budgets;
    std::map<Path, Library> libraries;
    const auto libraryFor = [&](const Path& file) -> Library& {
        const Path folder = file.parent_path();
        if (!libraries.contains(folder))
            libraries.try_emplace(folder, findProject(folder, files.finder()), path->parent_path(), files,
                                  notes, budgets);
        return libraries.at(folder);
    };
    const auto readMap = [&](const Path& file) {
        Library& library = libraryFor(file);
        return MapReader(openDocument(file, DocumentKind::map, files.tree()), library, workers, notes,
                         budgets)
            .read();
    };
    std::vector<Map> maps;
    if (kindByExtension(*path) == DocumentKind::world) {
        const Document world = openDocument(*path, DocumentKind::world, files.tree());
        for (const auto& [file, position] : readWorld(world, files))
            maps.emplace_back(readMap(file)).position = position;
        maps.front().worldProperties = world->root().child("properties")
                                           ? libraryFor(*path).properties().read(world, world->root())
                                           : Properties();
    } else {
        maps.push_back(readMap(*path));
    }
    decodeAllTiles(maps, *path, budgets, workers);
    return maps;
}

} // namespace cellbake::tiled
