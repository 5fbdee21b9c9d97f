// The layers that a game's code means: by a string, by a constant or by their index.
#pragma once

#include "guess/map_facts.hpp"
#include "guess/source_text.hpp"

namespace cellbake {

using LayerSet = std::set<std::string>;

/// Whether the token reads a key of Tiled's JSON, as in `layer["objects"]`. A layer may have that name too.
bool isJsonKey(Tokens tokens, std::size_t index);

class LayerNames {
public:
    LayerNames(const SourceText& source, const ProjectFacts& maps);

    /// That of this name, or else those in another letter case. Phaser writes one in a group as
    /// "group/layer".
    LayerSet named(const std::string& text) const;
    /// The name that most maps have there, from 0. Phaser and pytmx count the tile layers first.
    LayerSet at(std::int64_t index, bool tilesFirst) const;
    LayerSet meantBy(const CodeLine& line) const;

private:
    LayerSet containing(const std::string& text) const;
    LayerSet indexedBy(Tokens tokens, const CodeLine& line) const;

    const SourceText& source_;
    std::multimap<std::string, std::string> byFolded_;
    std::map<std::pair<std::int64_t, bool>, Counts> byIndex_;
    std::set<std::string_view> constants_; ///< The variables that are somewhere set to a layer's name.
};

} // namespace cellbake
