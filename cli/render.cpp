#include "render/render.hpp"

#include "commands.hpp"
#include "console/console.hpp"
#include "core/text.hpp"
#include "shared/batch_choice.hpp"
#include "shared/pictures.hpp"

#include <fmt/format.h>

namespace cellbake::cli {
namespace {

std::int64_t parseTime(const std::string& text) {
    constexpr std::int64_t latest = 1'000'000'000'000'000;
    const std::int64_t time = parseInteger(text).value_or(-1);
    if (time < 0 || time > latest)
        throw Error(fmt::format("must be a whole number from 0 to {}", latest));
    return time;
}

} // namespace

int runRender(const Command& command, const Words& words) {
    Path folder, picture;
    std::int64_t time = 0;
    Texts layersOn, layersOff;
    int jobs = 0;
    View view;
    const Options options{
        Option{"folder", "DIR", folder, "A baked folder or pack"}.positional().required(),
        Option{"output", "PNG", picture, "The picture to write"}.abbreviated('o').required(),
        Option{"time", "MS", Field::parsed(time, parseTime), "The time on the animation clock"}.byDefault(
            "0"),
        {"on", "LAYER", layersOn, "Switch this separate layer on"},
        {"off", "LAYER", layersOff, "Switch this separate layer off"},
        jobsOption(jobs)};
    parseCommandLine(command, words, options + viewOptions(view));

    checkSideFile(picture, SideFile::picture);
    Workers workers(jobs);
    const Image image = render(loader::BakedMap(oneBakedMap(folder)),
                               {.time = time,
                                .rect = view.rect,
                                .scale = view.scale.value_or(1),
                                .layersOn = layersOn,
                                .layersOff = layersOff},
                               workers);
    writePicture(picture, image);
    Console().say(fmt::format("drew {}: {}x{}", displayName(picture), image.size.width, image.size.height));
    return done;
}

} // namespace cellbake::cli
