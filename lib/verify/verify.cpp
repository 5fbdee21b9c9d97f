#include "verify/verify.hpp"

#include "scene/build_scene.hpp"
#include "tiled/maps.hpp"
#include "verify/checks.hpp"

namespace cellbake {

Verdict verify(const Path& path, const std::optional<Path>& source, InputFiles& files, Workers& workers) {
    Findings findings;
    std::optional<Folder> folder = readFolder(path, workers, findings);
    if (folder)
        workers.run({[&] { checkPieces(*folder, findings); }, [&] { checkImages(*folder, findings); },
                     [&] { checkEntities(*folder, findings); }});
    if (folder && source) {
        SourceImages images;
        Notes unheard;
        const Scene scene = buildScene(*source, tiled::readMaps(*source, files, workers, unheard),
                                       folder->manifest.record.options, files, images, workers, unheard);
        workers.run({[&] { compareOutlines(*folder, scene, workers, findings); },
                     [&] { compareObjects(*folder, scene, findings); },
                     [&] { comparePixels(*folder, scene, workers, findings); }});
    }
    return {std::move(findings).sorted(), std::move(folder)};
}

} // namespace cellbake
