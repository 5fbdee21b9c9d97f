#include "verify/diagram.hpp"

#include "render/overlays.hpp"
#include "render/render.hpp"

namespace cellbake {

Image drawVerdict(const Verdict& verdict, std::optional<Rect> rect, std::optional<double> scale,
                  Workers& workers) {
    constexpr double longestSide = 4096;
    constexpr Pixel findingColour = rgba(255, 0, 0);
    const Folder& folder = verdict.folder.value();
    const Rect area = rect.value_or(folder.manifest.layout.bounds);
    const double zoom = scale.value_or(std::min(1.0, longestSide / std::max(area.width(), area.height())));
    Image image = render(loader::BakedMap(folder.source),
                         {.time = 0, .rect = area, .scale = zoom, .skipDamaged = true}, workers);
    overlay::veil(image);

    const Pen pen(image, area.corner().vec(), zoom);
    overlay::drawGrid(pen, {folder.manifest.record.options.objectCell});
    for (const FolderFile& file : folder.files)
        overlay::drawObjects(pen, file.objects);
    for (const Finding& finding : verdict.findings) {
        const FileName name = parseListedName(finding.file);
        const BakeOptions& options = folder.manifest.record.options;
        if (finding.point)
            pen.ring(*finding.point, 11, 14, findingColour);
        else if (name.hasCell())
            pen.ring(Box::of(Grid{name.kind == FileKind::objects ? options.objectCell : options.cell}.rectOf(
                                 name.cell))
                         .centre(),
                     24, 27, findingColour);
    }
    return image;
}

} // namespace cellbake
