#include "shared/batch_choice.hpp"

#include "core/error.hpp"
#include "format/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace cellbake::cli {
namespace fs = std::filesystem;

Path oneBakedMap(const Path& given) {
    constexpr std::size_t mostOffered = 100;
    std::error_code ignored;
    if (fs::exists(given / manifestName, ignored))
        return given;
    std::set<std::string> maps;
    for (const fs::directory_entry& entry : fs::directory_iterator(given, ignored))
        if (fs::exists(entry.path() / manifestName, ignored) || entry.path().extension() == packExtension)
            maps.insert(displayName(entry.path()));
    if (maps.size() <= 1)
        return maps.empty() ? given : pathFromUtf8(*maps.begin());
    const auto end = std::next(maps.begin(), std::ptrdiff_t(std::min(maps.size(), mostOffered)));
    throw Error(displayName(given),
                fmt::format("holds {} maps; name one of them: {}{}", maps.size(),
                            fmt::join(maps.begin(), end, ", "), end == maps.end() ? "" : " and more"));
}

} // namespace cellbake::cli
