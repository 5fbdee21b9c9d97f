#include "walk.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <map>

namespace cellbake::play {
namespace {

/// Takes the text up to the first `separator`, and that too.
std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view first = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), first.size() + 1));
    return trimmed(first);
}

std::optional<Steering> parseSteering(std::string_view words) {
    Steering steering;
    const std::map<std::string_view, bool*> keys{{"left", &steering.left}, {"right", &steering.right},
                                                 {"up", &steering.up},     {"down", &steering.down},
                                                 {"run", &steering.run},   {"use", &steering.use}};
    do {
        const std::string_view word = takeUntil(words, '+');
        if (keys.contains(word))
            *keys.at(word) = true;
        else if (word != "wait")
            return std::nullopt;
    } while (!words.empty());
    return steering;
}

} // namespace

Vec2 Steering::velocity() const {
    const Vec2 direction = Point{right - left, down - up}.vec();
    return direction * ((run ? runningSpeed : walkingSpeed) / std::max(1.0, length(direction)));
}

Walk::Walk(std::string_view script) {
    while (!script.empty()) {
        const std::string_view leg = takeUntil(script, ',');
        std::string_view rest = leg;
        const std::optional<Steering> steering = parseSteering(takeUntil(rest, ':'));
        const std::int64_t count = parseInteger(rest).value_or(0);
        if (!steering || count < 1 || count > std::numeric_limits<int>::max())
            throw Error(fmt::format("--walk: \"{}\" is not KEYS:FRAMES, such as up+left:30; "
                                    "the keys are left, right, up, down, run, use and wait",
                                    leg));
        Steering held = *steering;
        held.use = false;
        legs_.push_back({*steering, frames() + 1});
        legs_.push_back({held, frames() + count - 1});
    }
}

Steering Walk::at(std::int64_t frame) const {
    for (const Leg& leg : legs_)
        if (frame < leg.endFrame)
            return leg.steering;
    return {};
}

} // namespace cellbake::play
