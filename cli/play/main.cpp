#include "camera.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/lookup.hpp"
#include "core/option.hpp"
#include "core/os.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "player.hpp"
#include "shared/batch_choice.hpp"
#include "shared/terminal.hpp"

#include <CLI/CLI.hpp>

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

void addOptions(CLI::App& app, Path& folder, Settings& settings) {
    const auto add = [&](const char* name, const char* form, auto& value, auto parse, const char* help) {
        const auto store = [&value, parse, name](const std::string& text) {
            if (text.empty())
                throw Error(std::string(name) + " must not be empty");
            value = parse(text);
        };
        return app.add_option_function<std::string>(name, store, help)->type_name(form);
    };
    const auto asIs = [](const std::string& text) { return text; };
    add("OUT", "", folder, pathFromUtf8, "A folder, pack or batch that cellbake built")->required();
    CLI::Option* spawn = add("--spawn", "NAME", settings.spawn, asIs, "Start at this entity");
    add("--at", "X,Y", settings.at, std::bind_front(parsePoint, "--at"), "Start at this point")
        ->excludes(spawn);
    add("--size", "WxH", settings.window, parseWindow, "The window's size (1280x720)");
    add("--zoom", "Z", settings.zoom, parseZoom, "Window pixels for each of the map's (2)");
    add("--show", "LIST", settings.overlays, parseOverlays,
        "Any of grid,outlines,kinds,zones,entities,time,light,blocked,minimap");
    app.add_option("--on", settings.layersOn, "Start with this separate layer on")
        ->type_name("LAYER")
        ->allow_extra_args(false);
    app.add_option("--off", settings.layersOff, "Start with this separate layer off")
        ->type_name("LAYER")
        ->allow_extra_args(false);
    add("--walk", "SCRIPT", settings.walk, asIs, "Walk by a script, such as right:60,up+left+run:30,wait:5");
    add("--click", "X,Y", settings.click, std::bind_front(parsePoint, "--click"),
        "Then walk to this point of the map, as if it were clicked");
    add("--frames", "N", settings.frames, parseFrames, "Stop after N frames of 1/60 s");
    add("--screenshot", "FILE", settings.screenshot, pathFromUtf8, "Save the last frame as a PNG");
}

void run(std::vector<std::string> arguments) {
    CLI::App app("Plays a baked folder or pack in a window, and reloads it when it is rebuilt.",
                 "cellbake-play");
    app.set_version_flag("--version", "cellbake-play " CELLBAKE_VERSION);
    app.footer(
        "Keys: arrows or WASD walk, Shift runs, + and - zoom, Esc quits.\n"
        "A click walks there, and Space turns a live tile into the one that its property `becomes` names.\n"
        "G, O, K, Z, E, T, L and B toggle the grid, outlines, kinds of wall, zones, entities, frame time,\n"
        "light and blocked places, and Tab the minimap. 1 to 9 switch the separate layers.\n"
        "In a batch, M lists the maps, and N and P go to the next and the previous.\n"
        "Without a display, set SDL_VIDEODRIVER=dummy and give --walk, --frames or --screenshot.");
    Path folder;
    Settings settings;
    addOptions(app, folder, settings);
    std::reverse(arguments.begin(), arguments.end()); // CLI11 takes them from the back.
    try {
        app.parse(arguments);
    } catch (const CLI::Success& helpOrVersion) {
        app.exit(helpOrVersion);
        return;
    } catch (const CLI::ParseError& error) {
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
