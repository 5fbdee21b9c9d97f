// The `an` element, which .anim and .objXml files share.
#pragma once

#include "core/xml.hpp"
#include "format/animations.hpp"

namespace cellbake {

std::vector<Animation> animationsIn(const XmlFile& file, pugi::xml_node parent);

DrawKey drawKeyOf(const XmlFile& file, pugi::xml_node node);

/// The `p` element round a whole file.
pugi::xml_node cellRoot(const XmlFile& file);

} // namespace cellbake
