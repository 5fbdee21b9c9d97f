// The files of a baked folder, which a game reads too.
#include "format/manifest.hpp"
#include "format/objects.hpp"

using namespace cellbake;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(reinterpret_cast<const char*>(data), size);
    try {
        if (text.starts_with('{')) {
            writeManifest(readManifest(text, "manifest.json"));
            return 0;
        }
        for (const Animation& animation : readAnimations(text, "0-0_down.anim"))
            animation.atlasRect(animation.frameAt(12345), 1);
        writeObjects(readObjects(text, "0-0.objXml"));
    } catch (const Error&) {
    }
    return 0;
}
