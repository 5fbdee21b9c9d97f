// The files of a baked folder, which a game reads too.
#include "format/build_record.hpp"
#include "format/cell_writer.hpp"

using namespace cellbake;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(reinterpret_cast<const char*>(data), size);
    try {
        if (text.starts_with('{')) {
            const FullManifest manifest = readFullManifest(text, "manifest.json");
            writeManifest(manifest, manifest.record);
            return 0;
        }
        for (const Animation& animation : readAnimations(text, "0-0_down.anim"))
            animation.atlasRect(animation.frameAt(12345), 1);
        writeObjects(readObjects(text, "0-0.objXml"));
    } catch (const Error&) {
    }
    return 0;
}
