#include "verify/checks.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

void checkFrames(const Folder& folder, const FolderFile& file, const Animation& animation, int object,
                 Findings& findings) {
    const auto point =
        animation.places.empty() ? std::nullopt : std::optional(animation.places.front().vec());
    const FolderFile* atlas = folder.atlasOf(animation);
    if (!atlas) {
        findings.add({"frame", file.name, fmt::format("the folder has no usable atlas {}", animation.source),
                      point, object});
        return;
    }
    const int bleed = folder.manifest.record.options.bleed;
    for (const Frame& frame : animation.frames)
        if (!Rect::at({}, *atlas->imageSize).contains(animation.atlasRect(frame, bleed).grown(bleed)))
            findings.add({"frame", file.name,
                          fmt::format("the frame at column {}, row {} lies outside its atlas {}",
                                      frame.column, frame.row, atlas->name),
                          point, object});
}

void checkSize(const Folder& folder, const FolderFile& file, const Plane* plane, Findings& findings) {
    const BakeOptions& options = folder.manifest.record.options;
    const Size size = *file.imageSize;
    if (!plane) {
        if (std::max(size.width, size.height) > limits::atlasSide)
            findings.add(
                {"size", file.name, fmt::format("the atlas is larger than {} px a side", limits::atlasSide)});
        return;
    }
    const Size wanted =
        Rect::at({}, plane->repeating ? plane->repeating->size : options.cell).grown(options.bleed).size();
    if (size != wanted)
        findings.add({"size", file.name,
                      fmt::format("the image has the wrong size: {}x{}, not {}x{}", size.width, size.height,
                                  wanted.width, wanted.height)});
}

} // namespace

void checkImages(const Folder& folder, Findings& findings) {
    const std::vector<Plane>& planes = folder.manifest.layout.planes;
    for (const FolderFile& file : folder.files) {
        const auto plane = std::find_if(planes.begin(), planes.end(), [&](const Plane& one) {
            return one.name == file.parsed.plane &&
                   one.repeating.has_value() == (file.parsed.kind == FileKind::repeating);
        });
        if (!file.parsed.plane.empty() && plane == planes.end())
            findings.add({"stray", file.name, "the manifest has no such plane"});
        else if (file.imageSize)
            checkSize(folder, file, plane == planes.end() ? nullptr : &*plane, findings);
        for (const Animation& animation : file.animations) {
            checkFrames(folder, file, animation, 0, findings);
            for (const Point place : animation.places)
                if (!Grid{folder.manifest.record.options.cell}
                         .rectOf(file.parsed.cell)
                         .contains(Rect::at(place, animation.size)))
                    findings.add(
                        {"outside", file.name,
                         fmt::format("the sprite at {} reaches outside its cell", pointText(place.vec())),
                         place.vec()});
        }
        for (const SortedTile& tile : file.objects.tiles)
            for (const Animation& part : tile.sprite.parts)
                checkFrames(folder, file, part, 0, findings);
        for (const Entity& entity : file.objects.entities)
            if (entity.sprite)
                for (const Animation& part : entity.sprite->parts)
                    checkFrames(folder, file, part, entity.id, findings);
    }
    for (const Plane& plane : planes)
        if (plane.repeating && folder.manifest.record.stages.contains(Stage::compose) &&
            !folder.find(plane.repeating->file))
            findings.add({"missing", plane.repeating->file,
                          "the manifest has a plane with this image, but does not list it"});
}

} // namespace cellbake
