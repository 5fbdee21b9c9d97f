#pragma once

#include "format/objects.hpp"

namespace cellbake {

/// The text of an .anim file.
std::string writeAnimations(const std::vector<Animation>& animations);
/// The text of an .objXml file.
std::string writeObjects(const CellObjects& objects);

} // namespace cellbake
