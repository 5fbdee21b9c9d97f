// Looks for English words in the names of a map, and turns names into globs.
#pragma once

#include "core/name_words.hpp"
#include "guess/map_facts.hpp"

namespace cellbake {

/// Each phrase is one or more whole words of a name. One written as ^words$ must be the whole name, and one
/// that ends in * is the start of a word.
struct Phrases : std::vector<std::string_view> {
    using vector::vector;

    Phrases operator+(const Phrases& more) const {
        Phrases all = *this;
        all.insert(all.end(), more.begin(), more.end());
        return all;
    }
};

/// Of what is drawn over the player.
inline const Phrases highPhrases{"over player", "above",      "^over$", "overhead", "roof",     "roofs",
                                 "rooftops",    "foreground", "canopy", "treetop",  "treetops", "overplayer"};

/// The first of the phrases that the name has, unless "no", "non" or "not" comes before it.
std::optional<std::string_view> phraseIn(const std::string& name, const Phrases& phrases);

std::size_t countMatches(const std::string& glob, const Counts& names);

/// Replaces the number at the end of a name by `*`, so that "Over1" and "Over 2" give one glob.
std::string withoutNumber(const std::string& name);

/// Few globs that match all the `wanted` names, and none of `others`. Each wanted name has one of the
/// phrases.
std::vector<std::string> globsFor(const Counts& wanted, const Phrases& phrases, const Counts& others);

} // namespace cellbake
