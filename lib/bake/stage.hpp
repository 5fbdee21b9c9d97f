// A stage works in two steps. Planning needs no pixels: it keeps the files that are still right, and asks for
// the stamps that the others need. Writing starts once every stage has planned and all stamps are made,
// so bad input is found before the folder changes.
#pragma once

#include "bake/atlases.hpp"
#include "bake/lifting.hpp"
#include "bake/output_folder.hpp"

namespace cellbake {

using Task = std::function<void()>;

struct StageContext {
    const Scene& scene;
    const Slices& slices;
    Hash seed; ///< Stands for the version and the options that shape images.
    OutputFolder& folder;
    Manifest& manifest;
    Stamps& stamps;
    Workers& workers;

    Task writing(const AtlasPage& page) const {
        return [this, &page] { folder.put(page.name, page.encode(stamps, scene.options), page.fingerprint); };
    }
};

} // namespace cellbake
