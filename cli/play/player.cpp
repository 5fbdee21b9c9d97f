#include "player.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "errand.hpp"
#include "game.hpp"
#include "keys.hpp"
#include "label.hpp"
#include "map_list.hpp"
#include "overlays.hpp"
#include "shared/pictures.hpp"
#include "start.hpp"
#include "view.hpp"
#include "walk.hpp"

#include <fmt/format.h>

#include <chrono>
#include <optional>
#include <thread>
#include <utility>

namespace cellbake::play {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double stepSeconds = 1.0 / stepsPerSecond;
/// After a stall the game slows down, and does not try to catch up.
constexpr double longestFrame = 0.1;
/// For displays that do not make `present` wait.
constexpr Seconds shortestFrame{1.0 / 120};
constexpr Seconds reloadInterval{0.25}, noticeTime{6};
constexpr double zoomStep = 1.25, mostMinimapZoom = 0.25;
constexpr std::string_view help =
    "arrows or a click walk, shift runs, space digs, G grid, B blocked, O outlines, K kinds, Z zones, E "
    "entities, T time, L light, tab minimap, 1-9 layers, +/- zoom";
constexpr std::string_view batchHelp = ", M maps, N next, P previous";

Vec2 startOf(const Path& folder, const Settings& settings) {
    if (settings.at)
        return *settings.at;
    const loader::BakedMap map(folder);
    return settings.spawn.empty() ? defaultStart(map) : placeOf(map, settings.spawn);
}

Game loadGame(const Path& folder, const Settings& settings) {
    Game game(folder, startOf(folder, settings));
    for (const std::string& name : settings.layersOn)
        game.switchLayer(name, true);
    for (const std::string& name : settings.layersOff)
        game.switchLayer(name, false);
    return game;
}

/// At once, since a script may be waiting for the line.
void say(const std::string& line) {
    fmt::print("{}\n", printable(line));
    std::fflush(stdout);
}

class Player {
public:
    /// Without a game, it starts at the list of maps.
    Player(const Settings& settings, std::optional<Game> game)
        : settings_(settings), maps_(settings.maps), screen_(settings.window), zoom_(settings.zoom),
          overlays_(settings.overlays) {
        if (game)
            begin(std::move(*game));
        showTitle();
    }

    void runLive() {
        Clock::time_point lastFrame = Clock::now();
        while (handleEvents()) {
            const Clock::time_point now = Clock::now();
            const double seconds = Seconds(now - std::exchange(lastFrame, now)).count();
            if (isChoosing_)
                drawList();
            else
                playLiveFrame(now, std::min(seconds, longestFrame));
            screen_.present();
            std::this_thread::sleep_until(now + shortestFrame);
        }
    }

    void runScript(const Walk& walk) {
        bool isLast = false;
        for (std::int64_t frame = 0; !isLast && handleEvents(); ++frame) {
            if (settings_.click && frame == walk.frames() && !walkTo(*settings_.click))
                say("No way to " + pointText(*settings_.click));
            if (isChoosing_)
                drawList();
            else
                playScriptedFrame(walk.at(frame), frame * 1000 / stepsPerSecond);
            const bool hasEnded =
                settings_.click ? frame >= walk.frames() && errand_.isDone() : frame + 1 >= walk.frames();
            isLast = settings_.frames > 0 ? frame + 1 == settings_.frames : hasEnded;
            if (isLast && !settings_.screenshot.empty())
                cli::writePicture(settings_.screenshot, screen_.capture());
            screen_.present();
        }
    }

    void sayWhereItStopped() const {
        if (game_)
            say("Stopped at " + pointText(game_->position()));
    }

private:
    Camera camera() const { return Camera::on(character_.feet, screen_.size(), zoom_); }

    /// A reduced view needs no cells, so then only those round the character are awake, or those that an
    /// overlay shows.
    Box awakeIn(const Camera& shot) const {
        const bool showsObjects = std::ranges::any_of(
            std::array{Overlay::outlines, Overlay::kinds, Overlay::zones, Overlay::entities, Overlay::light},
            [&](Overlay overlay) { return overlays_.contains(overlay); });
        return shot.middleAt(showsObjects || loader::reductionFor(shot.zoom) == 1 ? leastOverlaidZoom
                                                                                  : mostZoom);
    }

    void begin(Game game) {
        game.stream(awakeIn(Camera::on(game.position(), screen_.size(), zoom_)), loader::Wait::yes);
        game_ = std::move(game);
        character_ = {game_->position(), {}};
        previousPlace_ = game_->position();
        errand_ = {};
        notify(fmt::format("{}{}", help, maps_.offersChoice() ? batchHelp : ""));
        start_ = Clock::now();
        isChoosing_ = false;
        maps_.noteMarkedIsInPlay();
        if (maps_.offersChoice())
            say("Playing " + displayName(maps_.marked()));
        say("Started at " + pointText(game_->position()));
    }

    /// One broken map of a batch must not end the player, so it leads to the list.
    void playMarkedMap() {
        try {
            begin(loadGame(maps_.marked(), settings_));
        } catch (const Error& error) {
            listNotice_ = error.what();
            isChoosing_ = true;
        }
    }

    void playLiveFrame(Clock::time_point now, double seconds) {
        if (now - lastReload_ > reloadInterval) {
            lastReload_ = now;
            if (game_->reloadIfRebuilt(awakeIn(camera())))
                say("Reloaded at " + pointText(game_->position()));
        }
        unstepped_ += seconds;
        while (unstepped_ >= stepSeconds) {
            previousPlace_ = game_->position();
            step(steeringBy(SDL_GetKeyboardState(nullptr)));
            unstepped_ -= stepSeconds;
        }
        // Frames fall between steps, so the character is drawn between its last two places.
        character_.feet = previousPlace_ + (game_->position() - previousPlace_) * (unstepped_ / stepSeconds);
        drawFrame(std::int64_t(Seconds(now - start_).count() * 1000), loader::Wait::no, now);
        if (!game_->obstacle().empty())
            drawNotice(game_->obstacle());
        else if (now - noticed_ < noticeTime && !notice_.empty())
            drawNotice(notice_);
    }

    void notify(std::string text) {
        notice_ = std::move(text);
        noticed_ = Clock::now();
    }

    /// A key that steers ends the walk to a clicked point.
    void step(Steering steering) {
        if (steering.velocity() != Vec2{})
            errand_ = {};
        if (steering.use)
            useTile();
        character_.velocity = steering.velocity() +
                              errand_.steer(game_->position(), steering.run ? runningSpeed : walkingSpeed);
        game_->step(character_.velocity);
    }

    /// Says whether there is a way.
    bool walkTo(Vec2 point) {
        errand_ = Errand(game_->world(), game_->position(), point);
        return !errand_.isDone();
    }

    /// A map that was baked without a grid, or is being rebuilt, must not end the player.
    template <class Work>
    void tryInPlay(Work work) {
        try {
            work();
        } catch (const Error& error) {
            if (settings_.isScripted())
                throw;
            notify(error.what());
        }
    }

    void useTile() {
        tryInPlay([&] { useTileNear(game_->world(), game_->position()); });
    }

    void click(Vec2 pixel) {
        tryInPlay([&] { notify(walkTo(camera().toWorld(pixel)) ? "" : "no way leads there"); });
    }

    void playScriptedFrame(Steering steering, std::int64_t time) {
        const Clock::time_point now = Clock::now();
        step(steering);
        character_.feet = game_->position();
        drawFrame(time, loader::Wait::yes, now);
    }

    /// False when the player should end.
    bool handleEvents() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT)
                return false;
            if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT && !isChoosing_)
                click(Point{event.button.x, event.button.y}.vec());
            if (event.type != SDL_KEYDOWN)
                continue;
            const SDL_Keycode key = meaningOf(event.key.keysym);
            if (event.key.repeat && key != SDLK_UP && key != SDLK_DOWN)
                continue;
            if (key == SDLK_ESCAPE)
                return false;
            if (maps_.offersChoice())
                chooseBy(key);
            if (!isChoosing_)
                press(key);
        }
        return true;
    }

    void chooseBy(SDL_Keycode key) {
        listNotice_.clear();
        if (key == SDLK_m && game_) {
            isChoosing_ = !isChoosing_;
            maps_.markMapInPlay();
        } else if (key == SDLK_n || key == SDLK_p) {
            maps_.moveMark(key == SDLK_n ? 1 : -1);
            playMarkedMap();
        } else if (isChoosing_ && (key == SDLK_DOWN || key == SDLK_UP)) {
            maps_.moveMark(key == SDLK_DOWN ? 1 : -1);
        } else if (isChoosing_ && (key == SDLK_RETURN || key == SDLK_KP_ENTER)) {
            playMarkedMap();
        }
        showTitle();
    }

    /// The title can show any script, which the labels cannot.
    void showTitle() { screen_.setTitle("cellbake-play: " + displayName(maps_.marked())); }

    void press(SDL_Keycode key) {
        if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
            zoom_ = std::min(zoom_ * zoomStep, mostZoom);
        if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
            zoom_ = std::max(zoom_ / zoomStep, leastZoom);
        for (std::size_t i = 0; i < overlayNames.size(); ++i)
            if (key == overlayKeys[i] && overlays_.erase(Overlay(i)) == 0)
                overlays_.insert(Overlay(i));
        if (key == SDLK_SPACE)
            useTile();
        if (key >= SDLK_1 && key <= SDLK_9)
            toggleLayer(std::size_t(key - SDLK_1));
    }

    void toggleLayer(std::size_t index) {
        const std::vector<std::string> names = separateLayerNames(game_->world().map().layout());
        if (index < names.size())
            game_->switchLayer(names[index], !game_->world().isLayerOn(names[index]));
    }

    void drawFrame(std::int64_t time, loader::Wait wait, Clock::time_point frameStart) {
        const Camera shot = camera();
        game_->stream(awakeIn(shot), wait);
        const loader::World& world = game_->world();
        const loader::DrawList list = game_->draw(Shot::main, shot.area(), shot.zoom, time, wait);
        screen_.show(drawView(world.map().layout(), list, shot.view, time, character_), shot.zoom,
                     list.reduction);
        if (overlays_.contains(Overlay::light))
            drawLight(screen_, shot, world, character_.feet);
        drawOverlays(shot);
        if (overlays_.contains(Overlay::minimap))
            drawMinimap(time, wait);
        if (overlays_.contains(Overlay::time))
            drawLabel(screen_, {4, 4},
                      fmt::format("{:5.1f} ms   at {:.0f},{:.0f}   awake: {} cells, {} entities",
                                  Seconds(Clock::now() - frameStart).count() * 1000, character_.feet.x,
                                  character_.feet.y, world.cells().size(), world.entities().size()));
    }

    /// The whole map, in the top-right corner.
    void drawMinimap(std::int64_t time, loader::Wait wait) {
        const Layout& layout = game_->world().map().layout();
        const Rect all = layout.bounds.empty() ? Rect{0, 0, 1, 1} : layout.bounds;
        const Size window = screen_.size();
        const double zoom =
            std::min({window.width / 3.0 / all.width(), window.height / 3.0 / all.height(), mostMinimapZoom});
        const loader::DrawList list = game_->draw(Shot::minimap, Box::of(all), zoom, time, wait);
        const Rect size = Box{{}, all.size().vec() * zoom}.pixels(),
                   place = size.moved({window.width - size.width() - 6, 6});
        screen_.fill(place.grown(2), white);
        screen_.inset(drawView(layout, list, all, time, character_), place);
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
        const auto sheet = [&]() -> Overlays& {
            return drawn ? *drawn : drawn.emplace(game_->world(), shot, screen_.size());
        };
        if (overlays_.contains(Overlay::blocked))
            tryInPlay([&] { sheet().addBlocked(); });
        if (!errand_.isDone())
            sheet().addPath(errand_.stops());
        for (const auto& [overlay, add] : drawings)
            if (overlays_.contains(overlay))
                (sheet().*add)();
        if (drawn)
            drawn->drawOn(screen_);
        if (overlays_.contains(Overlay::zones))
            drawLayerList();
    }

    void drawLayerList() {
        int number = 0;
        for (const std::string& name : separateLayerNames(game_->world().map().layout())) {
            ++number;
            drawLabel(screen_, {4, 6.0 + number * labelHeight},
                      fmt::format("{} {}: {}", number, name, game_->world().isLayerOn(name) ? "on" : "off"));
        }
    }

    void drawList() {
        maps_.draw(screen_);
        if (!listNotice_.empty())
            drawNotice(listNotice_);
    }

    void drawNotice(std::string_view text) {
        drawLabel(screen_, {4, screen_.size().height - labelHeight - 4.0}, text);
    }

    const Settings& settings_;
    MapList maps_;
    std::optional<Game> game_; ///< None until a map of a batch is chosen.
    Screen screen_;
    double zoom_;
    std::set<Overlay> overlays_;
    bool isChoosing_ = true;
    std::string listNotice_, notice_;

    Character character_;
    Errand errand_;
    Vec2 previousPlace_;
    double unstepped_ = 0; ///< Seconds that the physics is behind the clock.
    Clock::time_point start_, lastReload_, noticed_;
};

} // namespace

void play(const Settings& settings) {
    const Walk walk(settings.walk);
    if (!settings.screenshot.empty())
        checkSideFile(settings.screenshot, SideFile::picture);
    // A single map is loaded before the window opens, so that its errors need no display.
    std::optional<Game> game;
    if (settings.maps.size() == 1)
        game = loadGame(settings.maps.front(), settings);
    Player player(settings, std::move(game));
    if (settings.isScripted())
        player.runScript(walk);
    else
        player.runLive();
    player.sayWhereItStopped();
}

} // namespace cellbake::play
