#include "core/damage.hpp"

#include "core/text.hpp"

namespace cellbake {

int lineAt(std::string_view text, std::size_t offset) {
    text = text.substr(0, offset);
    // A search skips a long row of tiles many times faster than std::count reads it.
    int line = 1;
    for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
        ++line;
    return line;
}

std::optional<Damage> findDamage(std::string_view text) {
    if (trimmed(text).empty())
        return Damage{1, "the file is empty; save it again"};
    if (text.starts_with("version https://git-lfs"))
        return Damage{1, "this is a Git LFS pointer; run `git lfs pull`"};
    const auto marker = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
    if (marker != std::string_view::npos)
        return Damage{lineAt(text, marker + 1), "merge-conflict markers; resolve the conflict"};
    return std::nullopt;
}

} // namespace cellbake
