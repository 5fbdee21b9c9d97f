// A whole loader for baked folders, to read beside docs/format.md and to port. It uses nothing of cellbake.
// It reads the cells under a view, draws them at a time, without parallax, and prints entities and walls.
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <set>

namespace {

using Json = nlohmann::json;
using Node = pugi::xml_node;
using Pixel = std::array<unsigned char, 4>; // Red, green, blue and straight alpha.

using Order = std::tuple<int, int, int, double, int>; // Side, place among the planes, tier, y and z.

struct Rect {
    int x, y, w, h;
};

struct Image {
    int w = 0, h = 0;
    std::vector<Pixel> pixels;
};

double softLight(double s, double b) {
    const double lit = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    return b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : lit - b);
}

/// One channel of a source over one of a backdrop, as in SVG compositing.
double mix(const std::string& mode, double s, double b) {
    using Formula = double (*)(double, double);
    static const std::map<std::string, Formula> formulas{
        {"multiply", [](double s, double b) { return s * b; }},
        {"screen", [](double s, double b) { return s + b - s * b; }},
        {"overlay", [](double s, double b) { return mix("hard-light", b, s); }},
        {"hard-light", [](double s, double b) { return s <= 0.5 ? 2 * s * b : 1 - 2 * (1 - s) * (1 - b); }},
        {"soft-light", softLight},
        {"darken", [](double s, double b) { return std::min(s, b); }},
        {"lighten", [](double s, double b) { return std::max(s, b); }},
        {"color-dodge", [](double s, double b) { return b == 0 ? 0 : std::min(1.0, b / (1 - s)); }},
        {"color-burn", [](double s, double b) { return b == 1 ? 1 : std::max(0.0, 1 - (1 - b) / s); }},
        {"difference", [](double s, double b) { return std::abs(s - b); }},
        {"exclusion", [](double s, double b) { return s + b - 2 * s * b; }}};
    return formulas.contains(mode) ? formulas.at(mode)(s, b) : s;
}

void blend(Pixel& backdrop, const Pixel& source, const std::string& mode, double fade) {
    const double top = source[3] / 255.0, under = backdrop[3] / 255.0;
    const auto added = [&](double light, double base) { return base + std::min(light, fade * (1 - base)); };
    const double alpha = mode == "add" ? added(top, under) : top + under - top * under;
    for (std::size_t c = 0; c < 3 && top > 0; ++c) {
        const double s = source[c] / 255.0, b = backdrop[c] / 255.0;
        const double mixed = s * top * (1 - under) + b * under * (1 - top) + top * under * mix(mode, s, b);
        backdrop[c] = std::lround((mode == "add" ? added(s * top, b * under) : mixed) / alpha * 255);
    }
    backdrop[3] = std::lround(alpha * 255);
}

/// Every animation runs on the one clock.
Node frameAt(Node animation, long long time) {
    const auto duration = [](Node frame) { return std::llround(frame.attribute("dr").as_double() * 1000); };
    long long period = 0;
    for (const Node frame : animation.children("fr"))
        period += duration(frame);
    if (period > 0 && animation.attribute("loop").as_bool(true))
        time = (time % period + period) % period;
    Node frame = animation.child("fr");
    for (; frame.next_sibling("fr") && time >= duration(frame); frame = frame.next_sibling("fr"))
        time -= duration(frame);
    return frame;
}

struct Loader {
    std::filesystem::path folder;
    Rect view;
    long long time;
    Json manifest = Json::parse(std::ifstream(folder / "manifest.json"));
    int bleed = manifest.value("bleed", 0); // A rim round every image, for filtering. It is never drawn.
    std::vector<Pixel> canvas = std::vector<Pixel>(std::size_t(view.w) * view.h);
    std::map<std::string, Image> images{};
    std::map<std::string, pugi::xml_document> documents{};
    std::multimap<Order, std::function<void()>> strokes{}; // All that the view shows.

    const Image& image(const std::string& name) {
        Image& known = images[name];
        if (known.pixels.empty()) {
            stbi_uc* bytes = stbi_load((folder / name).string().c_str(), &known.w, &known.h, nullptr, 4);
            if (!bytes)
                throw std::runtime_error("cannot read " + name);
            const auto* first = reinterpret_cast<const Pixel*>(bytes);
            known.pixels.assign(first, first + std::size_t(known.w) * known.h);
            stbi_image_free(bytes);
        }
        return known;
    }

    /// An empty cell has no file, and gives a node without children.
    Node root(const std::string& name) {
        if (manifest["files"].contains(name) && !documents[name].load_file((folder / name).c_str()))
            throw std::runtime_error("cannot read " + name);
        return documents[name].child("p");
    }

    /// A separate layer is there when it and all the separate groups round it are on. -1 is no layer.
    bool isOn(int layer) {
        return layer < 0 || (manifest["layers"].at(layer).value("on", true) &&
                             isOn(manifest["layers"][layer].value("parent", -1)));
    }

    /// The columns and rows of a grid that lie under the view, when its cell 0-0 is at `left`, `top`.
    Rect under(const Json& size, int left = 0, int top = 0) const {
        const auto floorDiv = [](double value, double side) { return int(std::floor(value / side)); };
        const int column = floorDiv(view.x - left, size.at(0)), row = floorDiv(view.y - top, size.at(1));
        return {column, row, floorDiv(view.x + view.w - 1 - left, size[0]) - column + 1,
                floorDiv(view.y + view.h - 1 - top, size[1]) - row + 1};
    }

    /// Draws a part of an image with its top-left at `left`, `top` in the world.
    void draw(const Image& source, Rect part, int left, int top, const Json& plane) {
        const std::string mode = plane.value("blend", "normal");
        const double fade = plane.value("fade", 1.0);
        for (int y = std::max(top, view.y); y < std::min(top + part.h, view.y + view.h); ++y)
            for (int x = std::max(left, view.x); x < std::min(left + part.w, view.x + view.w); ++x)
                blend(canvas[std::size_t(y - view.y) * view.w + x - view.x],
                      source.pixels.at(std::size_t(part.y + y - top) * source.w + part.x + x - left), mode,
                      fade);
    }

    void drawAnimation(Node animation, const Json& plane) {
        const std::string source = animation.attribute("src").value(), prefix = manifest["srcPrefix"];
        const Node frame = frameAt(animation, time);
        const int w = animation.attribute("w").as_int(), h = animation.attribute("h").as_int();
        const Rect part{frame.attribute("cl").as_int() * (w + 2 * bleed) + bleed,
                        frame.attribute("rw").as_int() * (h + 2 * bleed) + bleed, w, h};
        for (const Node place : animation.children("ps"))
            draw(image(source.substr(prefix.size())), part, place.attribute("x").as_int(),
                 place.attribute("y").as_int(), plane);
    }

    /// Adds a sprite, or a part of a plane that covers one. A game draws its actors among those of side 1.
    void addSprite(Node keyed, Node animation, const Json* plane) {
        const int index = keyed.attribute("t").as_int(-1);
        const Json tier = index < 0 ? Json{{"side", "actors"}} : manifest["tiers"].at(index);
        const int side = tier.at("side") == "actors" ? 1 : tier["side"] == "high" ? 2 : 0;
        strokes.insert({{side, side == 1 ? 0 : 2 * tier.at("planesUnder").get<int>(), side == 1 ? 0 : index,
                         keyed.attribute("y").as_double(), keyed.attribute("z").as_int()},
                        [=, this] { drawAnimation(animation, plane ? *plane : tier); }});
    }

    void drawRepeating(const Json& plane) {
        const int left = plane.at("offset")[0], top = plane["offset"][1];
        const int w = plane.at("size")[0], h = plane["size"][1];
        const Rect copies = under(plane["size"], left, top);
        for (int row = copies.y; row < copies.y + copies.h; ++row)
            for (int column = copies.x; column < copies.x + copies.w; ++column)
                if ((column == 0 || plane.at("repeat")[0] == true) &&
                    (row == 0 || plane["repeat"][1] == true))
                    draw(image(plane["image"]), {bleed, bleed, w, h}, left + column * w, top + row * h,
                         plane);
    }

    void drawCells(const Json& plane) {
        const int w = manifest["cell"][0], h = manifest["cell"][1];
        const Rect cells = under(manifest["cell"]);
        for (int row = cells.y; row < cells.y + cells.h; ++row)
            for (int column = cells.x; column < cells.x + cells.w; ++column) {
                const std::string stem =
                    std::to_string(column) + '-' + std::to_string(row) + '_' + plane.value("name", "");
                if (manifest["files"].contains(stem + ".png"))
                    draw(image(stem + ".png"), {bleed, bleed, w, h}, column * w, row * h, plane);
                for (const Node animation : root(stem + ".anim").children("an"))
                    animation.attribute("y") ? addSprite(animation, animation, &plane)
                                             : drawAnimation(animation, plane);
            }
    }

    /// All that the object cells under the view hold. The outermost cells own what lies beyond them.
    std::vector<Node> readObjects() {
        const Rect cells = under(manifest["objectCell"]);
        const Json& grid = manifest["objectGrid"];
        auto nearest = [&](auto axis, int i) { return std::clamp<int>(i, grid[axis][0], grid[axis][1]); };
        std::vector<Node> objects;
        for (int y = nearest("rows", cells.y); y <= nearest("rows", cells.y + cells.h - 1); ++y)
            for (int x = nearest("columns", cells.x); x <= nearest("columns", cells.x + cells.w - 1); ++x)
                for (const Node object : root(std::to_string(x) + '-' + std::to_string(y) + ".objXml"))
                    if (isOn(object.child("sw").attribute("l").as_int(-1)))
                        objects.push_back(object);
        return objects;
    }

    void drawAll(const std::vector<Node>& objects) {
        std::set<std::string> seen; // The copies of a sprite in other cells have the same y and z.
        for (const Node object : objects)
            if (const Node sprite = std::string(object.name()) == "sp" ? object : object.child("sp");
                !object.attribute("hid") &&
                seen.insert(sprite.attribute("y").value() + std::string(" ") + sprite.attribute("z").value())
                    .second)
                for (const Node animation : sprite.children("an"))
                    addSprite(sprite, animation, nullptr);
        for (int place = -1; const Json& plane : manifest["planes"])
            if (place += 2; isOn(plane.value("switch", -1)))
                strokes.insert({{plane.at("side") == "high" ? 2 : 0, place, 0, 0, 0},
                                [&] { plane.contains("image") ? drawRepeating(plane) : drawCells(plane); }});
        for (const auto& [order, stroke] : strokes) // A plane adds its covers, which come later, on the way.
            stroke();
    }
};

void print(const std::vector<Node>& objects) {
    std::set<int> seen; // An entity is listed whole in each cell that it overlaps.
    for (const Node object : objects) {
        const auto text = [&](const char* name) { return std::string(object.attribute(name).value()); };
        if (std::string(object.name()) != "o")
            continue;
        if (text("nm").empty())
            std::cout << (text("lp") == "1" ? "loop " : "wall ") << text("p") << '\n';
        else if (seen.insert(object.attribute("id").as_int()).second)
            std::cout << "entity " << text("nm") << " at " << text("x") << ',' << text("y") << '\n';
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 8 || std::stoi(argv[4]) < 1 || std::stoi(argv[5]) < 1)
        throw std::runtime_error("usage: minimal_loader FOLDER X Y W H MS OUT.png");
    const Rect view{std::stoi(argv[2]), std::stoi(argv[3]), std::stoi(argv[4]), std::stoi(argv[5])};
    Loader loader{argv[1], view, std::stoll(argv[6])};
    if (loader.manifest["format"] != 1 || loader.manifest["finished"] != true)
        throw std::runtime_error("the folder is unfinished, or not of format 1");
    const std::vector<Node> objects = loader.readObjects();
    loader.drawAll(objects);
    print(objects);
    if (!stbi_write_png(argv[7], view.w, view.h, 4, loader.canvas.data(), 0))
        throw std::runtime_error(std::string("cannot write ") + argv[7]);
} catch (const std::exception& error) {
    std::cerr << "minimal_loader: " << error.what() << '\n';
    return 2;
}
