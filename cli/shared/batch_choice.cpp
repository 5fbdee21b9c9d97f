#include "shared/batch_choice.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "format/baked_outputs.hpp"
#include "format/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake::cli {
namespace fs = std::filesystem;

std::vector<Path> bakedMaps(const Path& given) {
    std::error_code ignored;
    if (fs::exists(given / manifestName, ignored))
        return {given};
    const std::vector<Path> maps = bakedOutputs(given);
    return maps.empty() ? std::vector{given} : maps;
}

Path oneBakedMap(const Path& given) {
    constexpr std::size_t mostOffered = 100;
    const std::vector<Path> maps = bakedMaps(given);
    if (maps.size() == 1)
        return maps.front();
    std::vector<std::string> offered(maps.size());
    std::transform(maps.begin(), maps.end(), offered.begin(), displayName);
    throw Error(displayName(given), fmt::format("holds {} maps; name one of them: {}", maps.size(),
                                                shortList(offered, mostOffered)));
}

} // namespace cellbake::cli
