// Keeps a run from replacing or removing somebody's work.
#pragma once

#include "output/survey.hpp"

namespace cellbake {

/// The name and the text of each file.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// A split map that is not as cellbake left it has been edited by the user, and must be kept. This takes such
/// files out of the survey's `ownFiles`, and with them all that the user's Tiled files refer to. Throws when
/// an edited file is among the `wanted` ones, which this run would write.
Survey sparingUserMaps(Survey survey, const FileTree& folder, const NamedTexts& wanted);

/// Throws when one of `sources` lies in the folder under a name of cellbake's, and so would be overwritten.
void refuseToOverwrite(const std::set<Path>& sources, const Path& folder, const Survey& survey);

} // namespace cellbake
