#include "guess/phrases.hpp"

#include "core/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// `words` start and end with a space.
bool hasPhrase(const std::string& words, std::string_view phrase) {
    // A word this long also counts inside another, as in "wallcollision".
    constexpr std::size_t unmistakable = 9;
    if (phrase.starts_with('^'))
        return words == fmt::format(" {} ", phrase.substr(1, phrase.size() - 2));
    const bool isStart = phrase.ends_with('*');
    phrase.remove_suffix(isStart ? 1 : 0);
    const std::size_t at =
        words.find(phrase.size() >= unmistakable ? std::string(phrase)
                                                 : ' ' + std::string(phrase) + (isStart ? "" : " "));
    if (at == std::string::npos)
        return false;
    const std::string_view before =
        std::string_view(words).substr(0, words.find_last_not_of(' ', at - 1) + 1);
    return at == 0 || !(before.ends_with(" no") || before.ends_with(" non") || before.ends_with(" not"));
}

std::string globFor(std::string_view phrase) {
    std::string glob = fmt::format("*{}*", phrase.substr(0, phrase.find('*')));
    std::replace(glob.begin(), glob.end(), ' ', '?');
    return glob;
}

} // namespace

std::optional<std::string_view> phraseIn(const std::string& name, const Phrases& phrases) {
    const std::string words = std::string(" ").append(folded(nameWords(name))).append(" ");
    const auto found = std::find_if(phrases.begin(), phrases.end(),
                                    [&](std::string_view phrase) { return hasPhrase(words, phrase); });
    return found == phrases.end() ? std::nullopt : std::optional(*found);
}

std::size_t countMatches(const std::string& glob, const Counts& names) {
    std::size_t sum = 0;
    for (const auto& [name, count] : names)
        sum += matchesGlob(glob, name) ? count : 0;
    return sum;
}

std::string withoutNumber(const std::string& name) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789 _-") + 1);
    return stem == name || stem.empty() ? name : stem + '*';
}

std::vector<std::string> globsFor(const Counts& wanted, const Phrases& phrases, const Counts& others) {
    std::map<std::string_view, std::map<std::string, std::set<std::string>>> byPhrase; // Then by folded stem.
    for (const auto& [name, count] : wanted)
        byPhrase[phraseIn(name, phrases).value_or("^$")][folded(withoutNumber(name))].insert(name);
    std::vector<std::string> globs;
    const auto addIfExact = [&](const std::string& glob) {
        const bool isExact = countMatches(glob, others) == 0;
        if (isExact)
            globs.push_back(glob);
        return isExact;
    };
    for (const auto& [phrase, stems] : byPhrase) {
        const bool hasPlural = byPhrase.contains(std::string(phrase) + 's');
        if ((stems.size() > 1 || hasPlural) && !phrase.starts_with('^'))
            addIfExact(globFor(phrase));
        for (const auto& [stem, names] : stems)
            if (!addIfExact(withoutNumber(*names.begin())))
                globs.insert(globs.end(), names.begin(), names.end());
    }
    // "*roof*" makes "Roofs" needless.
    std::stable_sort(globs.begin(), globs.end(), [&](const std::string& a, const std::string& b) {
        return countMatches(a, wanted) > countMatches(b, wanted);
    });
    Counts left = wanted;
    std::erase_if(globs, [&](const std::string& glob) {
        return std::erase_if(left, [&](const auto& entry) { return matchesGlob(glob, entry.first); }) == 0;
    });
    return globs;
}

} // namespace cellbake
