// The player's loop: keys, fixed steps of physics, and a frame.
#pragma once

#include "core/paths.hpp"
#include "core/space.hpp"

#include <array>
#include <optional>
#include <set>
#include <vector>

namespace cellbake::play {

enum class Overlay { grid, outlines, kinds, zones, entities, time, light, blocked, minimap };
/// Both are in the order of the enum.
inline constexpr std::array<std::string_view, 9> overlayNames{
    "grid", "outlines", "kinds", "zones", "entities", "time", "light", "blocked", "minimap"};
inline constexpr std::string_view overlayKeys = "gokzetlb\t";

struct Settings {
    std::vector<Path> maps; ///< At least one. Of several, the user chooses.
    std::string spawn;
    std::optional<Vec2> at;
    Size window{1280, 720};
    double zoom = 2;
    std::set<Overlay> overlays;
    std::vector<std::string> layersOn, layersOff; ///< Separate layers to switch at the start.

    // Any of these makes the run a scripted one, in which a frame is one step, whatever the clock says.
    std::string walk;
    std::optional<Vec2> click; ///< In world space. It comes when `walk` has ended.
    std::int64_t frames = 0;
    Path screenshot;

    bool isScripted() const { return !walk.empty() || click || frames > 0 || !screenshot.empty(); }
    /// Whether any setting makes sense only for one particular map.
    bool needsOneMap() const {
        return isScripted() || at || !spawn.empty() || !layersOn.empty() || !layersOff.empty();
    }
};

/// Returns when the window is closed or the script ends. Throws an Error.
void play(const Settings& settings);

} // namespace cellbake::play
