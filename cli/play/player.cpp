#include "player.hpp"

#include "core/text.hpp"
#include "game.hpp"
#include "image/png_writer.hpp"
#include "label.hpp"
#include "overlays.hpp"
#include "shared/side_files.hpp"
#include "start.hpp"
#include "view.hpp"
#include "walk.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace cellbake::play {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double stepSeconds = 1.0 / stepsPerSecond;
/// After a stall the game slows down, and does not try to catch up.
constexpr double longestFrame = 0.1;
/// For displays that do not make `present` wait.
constexpr Seconds shortestFrame{1.0 / 120};
constexpr Seconds reloadInterval{0.25}, helpTime{6};
constexpr double zoomStep = 1.25;
constexpr std::string_view help = "arrows walk, shift runs, G grid, O outlines, K kinds, Z zones, E "
                                  "entities, T time, L light, 1-9 layers, +/- zoom";

Vec2 startOf(const Settings& settings) {
    if (settings.at)
        return *settings.at;
    const loader::BakedMap map(settings.folder);
    return settings.spawn.empty() ? defaultStart(map) : placeOf(map, settings.spawn);
}

Steering heldKeys() {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    return {.left = held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A],
            .right = held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D],
            .up = held[SDL_SCANCODE_UP] || held[SDL_SCANCODE_W],
            .down = held[SDL_SCANCODE_DOWN] || held[SDL_SCANCODE_S],
            .run = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT]};
}

/// At once, since a script may be waiting for the line.
void say(const std::string& line) {
    fmt::print("{}\n", line);
    std::fflush(stdout);
}

class Player {
public:
    explicit Player(const Settings& settings)
        : game_(settings.folder, startOf(settings)),
          screen_("cellbake-play: " + displayName(settings.folder), settings.window), zoom_(settings.zoom),
          overlays_(settings.overlays), character_{game_.position(), {}} {
        for (const std::string& name : settings.layersOn)
            game_.switchLayer(name, true);
        for (const std::string& name : settings.layersOff)
            game_.switchLayer(name, false);
        game_.stream(camera().area(), Loading::wait);
        say("Started at " + pointText(game_.position()));
    }

    Vec2 position() const { return game_.position(); }

    void runLive() {
        const Clock::time_point start = Clock::now();
        Clock::time_point lastFrame = start, lastReload = start;
        Vec2 previous = game_.position();
        double unstepped = 0;
        while (handleEvents()) {
            const Clock::time_point now = Clock::now();
            if (now - lastReload > reloadInterval) {
                lastReload = now;
                if (game_.reloadIfRebuilt(camera().area()))
                    say("Reloaded at " + pointText(game_.position()));
            }
            character_.velocity = heldKeys().velocity();
            unstepped += std::min(Seconds(now - lastFrame).count(), longestFrame);
            lastFrame = now;
            while (unstepped >= stepSeconds) {
                previous = game_.position();
                game_.step(character_.velocity);
                unstepped -= stepSeconds;
            }
            // Frames fall between steps, so the character is drawn between its last two places.
            character_.feet = previous + (game_.position() - previous) * (unstepped / stepSeconds);
            drawFrame(std::int64_t(Seconds(now - start).count() * 1000), Loading::inBackground, now);
            if (!game_.obstacle().empty())
                drawNotice(game_.obstacle());
            else if (now - start < helpTime)
                drawNotice(help);
            screen_.present();
            std::this_thread::sleep_until(now + shortestFrame);
        }
    }

    void runScript(const Walk& walk, std::int64_t frames, const Path& screenshot) {
        for (std::int64_t frame = 0; frame < frames && handleEvents(); ++frame) {
            const Clock::time_point now = Clock::now();
            character_.velocity = walk.at(frame).velocity();
            game_.step(character_.velocity);
            character_.feet = game_.position();
            drawFrame(frame * 1000 / stepsPerSecond, Loading::wait, now);
            if (frame == frames - 1 && !screenshot.empty())
                cli::writeSideFile(screenshot, cli::SideFile::picture,
                                   encodePng(screen_.capture(), Compression::standard));
            screen_.present();
        }
    }

private:
    Camera camera() const { return Camera::on(character_.feet, screen_.size(), zoom_); }

    /// False when the player should end.
    bool handleEvents() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                return false;
            if (event.type == SDL_KEYDOWN && !event.key.repeat)
                press(event.key.keysym.sym);
        }
        return true;
    }

    void press(SDL_Keycode key) {
        if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
            zoom_ = std::min(zoom_ * zoomStep, mostZoom);
        if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
            zoom_ = std::max(zoom_ / zoomStep, leastZoom);
        for (std::size_t i = 0; i < overlayNames.size(); ++i)
            if (key == overlayNames[i].front() && overlays_.erase(Overlay(i)) == 0)
                overlays_.insert(Overlay(i));
        if (key >= SDLK_1 && key <= SDLK_9)
            toggleLayer(std::size_t(key - SDLK_1));
    }

    void toggleLayer(std::size_t index) {
        const std::vector<std::string> names = separateLayerNames(game_.world().map().layout());
        if (index < names.size())
            game_.switchLayer(names[index], !game_.world().isLayerOn(names[index]));
    }

    void drawFrame(std::int64_t time, Loading loading, Clock::time_point frameStart) {
        const Camera shot = camera();
        game_.stream(shot.area(), loading);
        const loader::World& world = game_.world();
        screen_.show(drawView(world, shot.view, time, character_), shot.zoom);
        if (overlays_.contains(Overlay::light))
            drawLight(screen_, shot, world, character_.feet);
        drawOverlays(shot);
        if (overlays_.contains(Overlay::time))
            drawLabel(screen_, {4, 4},
                      fmt::format("{:5.1f} ms   at {:.0f},{:.0f}   awake: {} cells, {} entities",
                                  Seconds(Clock::now() - frameStart).count() * 1000, character_.feet.x,
                                  character_.feet.y, world.cells().size(), world.entities().size()));
    }

    void drawOverlays(const Camera& shot) {
        // The order is that in which labels get their room.
        static constexpr std::array<std::pair<Overlay, void (Overlays::*)()>, 5> drawings{
            {{Overlay::grid, &Overlays::addGrid},
             {Overlay::zones, &Overlays::addZones},
             {Overlay::outlines, &Overlays::addOutlines},
             {Overlay::entities, &Overlays::addEntities},
             {Overlay::kinds, &Overlays::addKinds}}};
        std::optional<Overlays> drawn;
        for (const auto& [overlay, add] : drawings)
            if (overlays_.contains(overlay))
                ((drawn ? *drawn : drawn.emplace(game_.world(), shot, screen_.size())).*add)();
        if (drawn)
            drawn->drawOn(screen_);
        if (overlays_.contains(Overlay::zones))
            drawLayerList();
    }

    void drawLayerList() {
        int number = 0;
        for (const std::string& name : separateLayerNames(game_.world().map().layout())) {
            ++number;
            drawLabel(screen_, {4, 6.0 + number * labelHeight},
                      fmt::format("{} {}: {}", number, name, game_.world().isLayerOn(name) ? "on" : "off"));
        }
    }

    void drawNotice(std::string_view text) {
        drawLabel(screen_, {4, screen_.size().height - labelHeight - 4.0}, text);
    }

    Game game_;
    Screen screen_;
    double zoom_;
    std::set<Overlay> overlays_;
    Character character_;
};

} // namespace

void play(const Settings& settings) {
    const Walk walk(settings.walk);
    if (!settings.screenshot.empty())
        cli::checkSideFile(settings.screenshot, cli::SideFile::picture);
    Player player(settings);
    if (settings.frames > 0)
        player.runScript(walk, settings.frames, settings.screenshot);
    else if (walk.frames() > 0 || !settings.screenshot.empty())
        player.runScript(walk, std::max<std::int64_t>(walk.frames(), 1), settings.screenshot);
    else
        player.runLive();
    say("Stopped at " + pointText(player.position()));
}

} // namespace cellbake::play
