#include "verify/diagram.hpp"

#include "render/diagram.hpp"

namespace cellbake {

Image drawVerdict(const Verdict& verdict, std::optional<Rect> rect, std::optional<double> scale,
                  Workers& workers) {
    const Folder& folder = verdict.folder.value();
    Diagram diagram = Diagram::veiled(loader::BakedMap(folder.source),
                                      rect.value_or(folder.manifest.layout.bounds), scale, workers);
    const Pen pen = diagram.pen();
    overlay::drawGrid(pen, {folder.manifest.record.options.objectCell});
    for (const FolderFile& file : folder.files)
        overlay::drawObjects(pen, file.objects);
    for (const Finding& finding : verdict.findings) {
        const FileName name = parseListedName(finding.file);
        const BakeOptions& options = folder.manifest.record.options;
        const Grid grid{name.kind == FileKind::objects ? options.objectCell : options.cell};
        constexpr int roundCell = 27;
        if (finding.point)
            diagram.ringFinding(*finding.point);
        else if (name.hasCell())
            diagram.ringFinding(Box::of(grid.rectOf(name.cell)).centre(), roundCell);
    }
    return std::move(diagram.image);
}

} // namespace cellbake
