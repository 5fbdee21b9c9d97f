#include "project/subfolders.hpp"

#include "core/unicode.hpp"
#include "format/baked_outputs.hpp"
#include "format/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace cellbake {

namespace {

/// Maps whose files have one name.
class Namesakes {
public:
    void add(const Path& map) {
        if (count_++ == 0)
            root_ = map.parent_path();
        while (root_.has_relative_path() && !isWithin(map, root_))
            root_ = root_.parent_path();
        ++inFolder_[map.parent_path()];
    }

    std::size_t count() const { return count_; }

    /// The path from the nearest folder that holds them all, as one name.
    std::string distinguished(const Path& map) const {
        std::string name = relativeName(map.parent_path() / map.stem(), root_);
        if (inFolder_.at(map.parent_path()) > 1 && map.has_extension())
            name += '-' + utf8(map.extension()).substr(1);
        std::replace_if(
            name.begin(), name.end(), [](char c) { return c == '/' || c == ':'; }, '-');
        return name;
    }

private:
    std::size_t count_ = 0;
    Path root_;
    std::map<Path, int> inFolder_;
};

} // namespace

std::vector<std::string> subfolderNames(const std::vector<Path>& maps) {
    std::map<std::string, Namesakes> byStem;
    for (const Path& map : maps)
        byStem[folded(utf8(map.stem()))].add(map);
    const std::set<std::string> reserved{".", "..", manifestName};
    std::set<std::string> taken = reserved;
    for (const auto& [stem, alike] : byStem)
        if (alike.count() == 1)
            taken.insert(stem);
    std::map<std::string, int> lastNumbers;
    std::vector<std::string> names;
    for (const Path& map : maps) {
        const std::string stem = folded(utf8(map.stem()));
        const Namesakes& alike = byStem[stem];
        if (alike.count() == 1 && !reserved.contains(stem)) {
            names.push_back(utf8(map.stem()));
            continue;
        }
        const std::string base = alike.distinguished(map);
        std::string name = base;
        for (int& number = lastNumbers.try_emplace(folded(base), 1).first->second;
             !taken.insert(folded(name)).second;)
            name = fmt::format("{}-{}", base, ++number);
        names.push_back(name);
    }
    return names;
}

std::vector<std::string> possibleNames(const Path& map) {
    std::vector<std::string> names;
    std::string name = folded(utf8(map.stem()));
    const std::string extension = map.has_extension() ? '-' + folded(utf8(map.extension())).substr(1) : "";
    for (const Path& folder : selfAndParents(map.parent_path())) {
        names.insert(names.end(), {name, name + extension});
        name.insert(0, folded(utf8(folder.filename())) + '-');
        names.push_back(name + "-2"); // Beside a map whose file has that whole name.
    }
    return names;
}

std::string bakedName(const Path& output) {
    return folded(utf8(isNamedAsPack(output) ? output.stem() : output.filename()));
}

} // namespace cellbake
