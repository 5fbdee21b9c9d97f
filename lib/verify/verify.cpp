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
                     [&] { checkEntities(*folder, findings); }, [&] { checkMeaning(*folder, findings); }});
    if (folder && source) {
        SourceImages images;
        Notes unheard;
        BakeOptions options = folder->manifest.record.options;
        options.keepsMeaning = folder->manifest.record.hasLayers;
        const Scene scene = buildScene(*source, tiled::readMaps(*source, files, workers, unheard), options,
                                       files, images, workers, unheard);
        workers.run({[&] { compareOutlines(*folder, scene, workers, findings); },
                     [&] { compareObjects(*folder, scene, findings); },
                     [&] { compareMeaning(*folder, scene, workers, findings); },
                     [&] { comparePixels(*folder, scene, workers, findings); }});
    }
    return {std::move(findings).sorted(), std::move(folder)};
}

} // namespace cellbake
