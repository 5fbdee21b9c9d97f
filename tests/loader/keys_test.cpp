// The player's keys, sent through SDL's queue to a window that no display shows.
#include "keys.hpp"
#include "player.hpp"

#include "support/scratch.hpp"

#include <doctest/doctest.h>

#include <array>
#include <set>
#include <string>
#include <tuple>
#include <vector>

using namespace cellbake;
using namespace cellbake::play;

namespace {

const Path bakedFolders = BAKED_FOLDERS;
const Path island = bakedFolders / "island", floorMap = bakedFolders / "floor";

Settings playing(std::vector<Path> maps) {
    Settings settings;
    settings.maps = std::move(maps);
    settings.window = {320, 240};
    return settings;
}

void playWith(const std::vector<SDL_Keycode>& keys, const Settings& settings, bool areRepeats = false) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetMainReady();
    REQUIRE(SDL_Init(SDL_INIT_EVENTS) == 0); // The player shuts SDL down when it ends.
    for (const SDL_Keycode key : keys) {
        SDL_Event event{};
        event.key.type = SDL_KEYDOWN;
        event.key.repeat = areRepeats;
        event.key.keysym.sym = key;
        REQUIRE(SDL_PushEvent(&event) == 1);
    }
    play::play(settings);
}

/// A hash of the first frame after the keys.
std::size_t frameAfter(const std::vector<SDL_Keycode>& keys, Settings settings, bool areRepeats = false) {
    const Scratch scratch;
    settings.screenshot = scratch.path() / "frame.png";
    playWith(keys, settings, areRepeats);
    return std::hash<std::string>()(readFile(settings.screenshot));
}

std::size_t frameOf(const Settings& settings) {
    return frameAfter({}, settings);
}

} // namespace

TEST_CASE("the key of an overlay does what --show does, and undoes it") {
    Settings plain = playing({island});
    plain.zoom = 0.5;
    const std::size_t plainFrame = frameOf(plain);
    for (const auto& [key, overlay] : {std::pair{SDLK_g, Overlay::grid},
                                       {SDLK_o, Overlay::outlines},
                                       {SDLK_k, Overlay::kinds},
                                       {SDLK_z, Overlay::zones},
                                       {SDLK_e, Overlay::entities},
                                       {SDLK_l, Overlay::light},
                                       {SDLK_b, Overlay::blocked},
                                       {SDLK_TAB, Overlay::minimap},
                                       {SDLK_t, Overlay::time}}) {
        Settings shown = plain;
        shown.overlays = {overlay};
        const std::size_t frame = frameAfter({key}, plain);
        CHECK(frame != plainFrame);
        if (overlay != Overlay::time) // It never shows the same twice.
            CHECK(frame == frameOf(shown));
        CHECK(frameAfter({key}, shown) == plainFrame);
    }
    CHECK(frameAfter({SDLK_g}, plain, true) == plainFrame);
}

TEST_CASE("the mouse and Space do what --click and a script's `use` do") {
    Settings plain = playing({island}), clicked = plain, dug = plain;
    plain.at = clicked.at = dug.at = Vec2{1456, 816};
    clicked.click = Vec2{1456 - 60, 816 + 45};
    clicked.frames = 1;
    dug.walk = "use:1";
    const std::size_t plainFrame = frameOf(plain), clickedFrame = frameOf(clicked), dugFrame = frameOf(dug);
    CHECK(clickedFrame != plainFrame);
    CHECK(dugFrame != plainFrame);
    CHECK(frameAfter({SDLK_SPACE}, plain) == dugFrame);

    REQUIRE(SDL_Init(SDL_INIT_EVENTS) == 0);
    SDL_Event event{};
    event.button.type = SDL_MOUSEBUTTONDOWN;
    event.button.button = SDL_BUTTON_LEFT;
    event.button.x = 160 - 2 * 60;
    event.button.y = 120 + 2 * 45;
    REQUIRE(SDL_PushEvent(&event) == 1);
    CHECK(frameOf(plain) == clickedFrame);
}

TEST_CASE("plus and minus zoom, as far as --zoom does") {
    const auto zoomed = [](double zoom) {
        Settings settings = playing({island});
        settings.zoom = zoom;
        return settings;
    };
    for (const SDL_Keycode key : {SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS})
        CHECK(frameAfter({key}, zoomed(2)) == frameOf(zoomed(2.5)));
    for (const SDL_Keycode key : {SDLK_MINUS, SDLK_KP_MINUS})
        CHECK(frameAfter({key}, zoomed(2.5)) == frameOf(zoomed(2)));
    CHECK(frameAfter({SDLK_PLUS}, zoomed(15)) == frameOf(zoomed(16)));
    CHECK(frameAfter({SDLK_MINUS}, zoomed(0.0011)) == frameOf(zoomed(0.001)));
}

TEST_CASE("a digit switches its separate layer") {
    Settings settings = playing({island});
    settings.overlays = {Overlay::zones}; // It lists the layers.
    const std::size_t before = frameOf(settings);
    CHECK(frameAfter({SDLK_1}, settings) != before);
    CHECK(frameAfter({SDLK_1}, settings) != frameAfter({SDLK_2}, settings));
    CHECK(frameAfter({SDLK_1, SDLK_1, SDLK_9}, settings) == before);
}

TEST_CASE("a batch starts at a list, from which any map is played") {
    const Settings batch = playing({floorMap, island});
    const std::size_t list = frameOf(batch), first = frameOf(playing({floorMap})),
                      second = frameOf(playing({island}));
    REQUIRE(std::set{list, first, second, frameAfter({SDLK_DOWN}, batch)}.size() == 4);

    CHECK(frameAfter({SDLK_RETURN}, batch) == first);
    CHECK(frameAfter({SDLK_DOWN, SDLK_RETURN}, batch) == second);
    CHECK(frameAfter({SDLK_UP, SDLK_KP_ENTER}, batch) == second);
    CHECK(frameAfter({SDLK_g, SDLK_1, SDLK_m}, batch) == list);
    CHECK(frameAfter({SDLK_RETURN, SDLK_m}, batch) == list);
    CHECK(frameAfter({SDLK_RETURN, SDLK_DOWN, SDLK_RETURN}, batch) == first);
    CHECK(frameAfter({SDLK_m, SDLK_n, SDLK_p}, playing({island})) == second);
}

TEST_CASE("N and P go round the batch from the map in play") {
    const Settings batch = playing({floorMap, island, bakedFolders / "island-walls"});
    const std::size_t first = frameOf(playing({floorMap})), second = frameOf(playing({island}));
    CHECK(frameAfter({SDLK_RETURN, SDLK_n}, batch) == second);
    CHECK(frameAfter({SDLK_RETURN, SDLK_n, SDLK_n, SDLK_n}, batch) == first);
    CHECK(frameAfter({SDLK_RETURN, SDLK_p, SDLK_p}, batch) == second);
    CHECK(frameAfter({SDLK_RETURN, SDLK_m, SDLK_DOWN, SDLK_m, SDLK_n}, batch) == second);
}

TEST_CASE("a broken map leads back to the list, which says why") {
    const Settings batch = playing({floorMap, bakedFolders / "missing", island});
    const std::size_t refused = frameAfter({SDLK_DOWN, SDLK_RETURN}, batch);
    CHECK(refused != frameAfter({SDLK_DOWN}, batch));
    CHECK(frameAfter({SDLK_RETURN, SDLK_n}, batch) == refused);
    CHECK(frameAfter({SDLK_RETURN, SDLK_n, SDLK_m}, batch) == frameOf(playing({floorMap})));
    CHECK(frameAfter({SDLK_RETURN, SDLK_n, SDLK_n}, batch) == frameOf(playing({island})));
}

TEST_CASE("Esc ends the player before it draws another frame") {
    for (Settings settings : {playing({floorMap}), playing({floorMap, island})}) {
        const Scratch scratch;
        settings.screenshot = scratch.path() / "frame.png";
        playWith({SDLK_ESCAPE}, settings);
        CHECK(!exists(settings.screenshot));
    }
}

TEST_CASE("the arrows and W, A, S and D steer alike, and Shift runs") {
    const auto velocity = [](const std::vector<SDL_Scancode>& keys) {
        std::array<Uint8, SDL_NUM_SCANCODES> held{};
        for (const SDL_Scancode key : keys)
            held[key] = 1;
        return steeringBy(held.data()).velocity();
    };
    for (const auto& [arrow, letter, way] : {std::tuple{SDL_SCANCODE_UP, SDL_SCANCODE_W, Vec2{0, -1}},
                                             {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, {-1, 0}},
                                             {SDL_SCANCODE_DOWN, SDL_SCANCODE_S, {0, 1}},
                                             {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, {1, 0}}}) {
        CHECK(velocity({arrow}) == way * 120);
        CHECK(velocity({letter}) == way * 120);
        CHECK(velocity({arrow, SDL_SCANCODE_LSHIFT}) == way * 240);
        CHECK(velocity({letter, SDL_SCANCODE_RSHIFT}) == way * 240);
    }
}

TEST_CASE("the letter keys work in a Russian layout, and follow a French one") {
    CHECK(meaningOf({SDL_SCANCODE_G, U'п', 0, 0}) == SDLK_g);
    CHECK(meaningOf({SDL_SCANCODE_W, SDLK_z, 0, 0}) == SDLK_z);
    CHECK(meaningOf({SDL_SCANCODE_UP, SDLK_UP, 0, 0}) == SDLK_UP);
}
