#include "camera.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "core/option.hpp"
#include "core/os.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "player.hpp"
#include "shared/argument_parser.hpp"
#include "shared/batch_choice.hpp"
#include "shared/terminal.hpp"

#include <functional>
#include <sstream>

namespace cellbake::play {
namespace {

constexpr int failed = 2;
constexpr int leastWindowSide = 16, mostWindowSide = 4096;

Vec2 parsePoint(const std::string& option, const std::string& text) {
    const auto points = parsePoints(text);
    if (!points || points->size() != 1 ||
        !Box::of(Rect{}.grown(limits::coordinate)).contains(points->front()))
        throw Error(option + " must be X,Y in px, such as 320,240");
    return points->front();
}

Size parseWindow(std::string_view text) {
    const Size size = parseSize(text).value_or(Size{});
    if (std::min(size.width, size.height) < leastWindowSide ||
        std::max(size.width, size.height) > mostWindowSide)
        throw Error("--size must be WxH, from 16 to 4096 px a side, such as 1280x720");
    return size;
}

double parseZoom(const std::string& text) {
    const double zoom = parseReal(text).value_or(0);
    if (zoom < leastZoom || zoom > mostZoom)
        throw Error("--zoom must be from " + numberText(leastZoom) + " to " + numberText(mostZoom));
    return zoom;
}

std::int64_t parseFrames(const std::string& text) {
    const std::int64_t frames = parseInteger(text).value_or(0);
    if (frames < 1)
        throw Error("--frames must be a whole number above 0");
    return frames;
}

std::set<Overlay> parseOverlays(const std::string& text) {
    std::set<Overlay> overlays;
    std::istringstream names(text);
    for (std::string name; std::getline(names, name, ',');) {
        const auto overlay = enumNamed<Overlay>(overlayNames, name);
        if (!overlay)
            throw Error("--show takes grid, outlines, kinds, zones, entities, time, light, blocked and "
                        "minimap, not \"" +
                        name + "\"");
        overlays.insert(*overlay);
    }
    return overlays;
}

std::vector<cli::Argument> argumentsFor(Path& folder, Settings& settings) {
    std::vector<cli::Argument> arguments;
    const auto add = [&](const char* name, const char* form, auto& value, auto parse,
                         const char* help) -> cli::Argument& {
        const auto store = [&value, parse, name](const Texts& texts) {
            if (texts.front().empty())
                throw Error(std::string(name) + " must not be empty");
            value = parse(texts.front());
        };
        return arguments.emplace_back(
            cli::Argument{.name = name, .placeholder = form, .help = help, .store = store});
    };
    const auto addLayers = [&](const char* name, Texts& layers, const char* help) {
        arguments.push_back({.name = name,
                             .placeholder = "LAYER",
                             .help = help,
                             .isList = true,
                             .store = [&layers](const Texts& texts) { layers = texts; }});
    };
    const auto asIs = [](const std::string& text) { return text; };
    add("OUT", "", folder, pathFromUtf8, "A folder, pack or batch that cellbake built").isRequired = true;
    add("--spawn", "NAME", settings.spawn, asIs, "Start at this entity");
    add("--at", "X,Y", settings.at, std::bind_front(parsePoint, "--at"), "Start at this point").excludes =
        "--spawn";
    add("--size", "WxH", settings.window, parseWindow, "The window's size (1280x720)");
    add("--zoom", "Z", settings.zoom, parseZoom, "Window pixels for each of the map's (2)");
    add("--show", "LIST", settings.overlays, parseOverlays,
        "Any of grid,outlines,kinds,zones,entities,time,light,blocked,minimap");
    addLayers("--on", settings.layersOn, "Start with this separate layer on");
    addLayers("--off", settings.layersOff, "Start with this separate layer off");
    add("--walk", "SCRIPT", settings.walk, asIs, "Walk by a script, such as right:60,up+left+run:30,wait:5");
    add("--click", "X,Y", settings.click, std::bind_front(parsePoint, "--click"),
        "Then walk to this point of the map, as if it were clicked");
    add("--frames", "N", settings.frames, parseFrames, "Stop after N frames of 1/60 s");
    add("--screenshot", "FILE", settings.screenshot, pathFromUtf8, "Save the last frame as a PNG");
    return arguments;
}

void run(std::vector<std::string> arguments) {
    Path folder;
    Settings settings;
    const cli::Usage usage{
        .program = "cellbake-play",
        .summary = "Plays a baked folder or pack in a window, and reloads it when it is rebuilt.",
        .footer = "Keys: arrows or WASD walk, Shift runs, + and - zoom, Esc quits.\n"
                  "A click walks there, and Space turns a live tile into the one that its property `becomes` "
                  "names.\n"
                  "G, O, K, Z, E, T, L and B toggle the grid, outlines, kinds of wall, zones, entities, "
                  "frame time,\n"
                  "light and blocked places, and Tab the minimap. 1 to 9 switch the separate layers.\n"
                  "In a batch, M lists the maps, and N and P go to the next and the previous.\n"
                  "Without a display, set SDL_VIDEODRIVER=dummy and give --walk, --frames or --screenshot.",
        .version = "cellbake-play " CELLBAKE_VERSION,
        .arguments = argumentsFor(folder, settings)};
    try {
        const auto parsed = cli::parseArguments(usage, std::move(arguments));
        if (!parsed)
            return;
        if (!parsed->missing.empty())
            throw cli::BadUsage(parsed->missing);
    } catch (const cli::BadUsage& error) {
        throw Error(std::string(error.what()) + "; see `cellbake-play --help`");
    }
    settings.maps = settings.needsOneMap() ? std::vector{cli::oneBakedMap(folder)} : cli::bakedMaps(folder);
    play(settings);
}

} // namespace
} // namespace cellbake::play

int main(int argc, char** argv) {
    try {
        cellbake::play::run(cellbake::os::startProgram(argc, argv));
        cellbake::cli::requireOutputWritten();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "cellbake-play: %s\n", cellbake::printable(error.what()).c_str());
        return cellbake::play::failed;
    }
}
