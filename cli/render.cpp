#include "render/render.hpp"

#include "commands.hpp"
#include "console.hpp"
#include "pictures.hpp"
#include "shared/batch_choice.hpp"

#include <fmt/format.h>

namespace cellbake::cli {

int runRender(const Command& command, const Words& words) {
    const auto [folder, picture, time, view, layersOn, layersOff] = parseRender(command, words);
    checkSideFile(picture, SideFile::picture);
    Workers workers(view.jobs);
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
