#include "guess/wall_doubts.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "guess/wall_signs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cellbake {
namespace {

/// What speaks for the layers of one name, over all maps.
struct Tally {
    int score = 0, layers = 0, inMapsWithoutWalls = 0;
    bool isBesideCollision = false, isInCode = false;
    Doubt::Kind kind = Doubt::tiles;
    std::map<std::string_view, int> reasons;

    std::string evidence(const std::string* placeInCode) const {
        std::vector<std::string> parts;
        if (placeInCode)
            parts.push_back("is used for collision in " + *placeInCode);
        for (const auto& [reason, count] : reasons)
            if (count * 3 >= layers)
                parts.emplace_back(reason);
        return fmt::format("in {}; {}", counted(std::size_t(layers), "map"), joinedWith(parts, ", "));
    }
};

Doubt::Kind doubtKindOf(const LayerFacts& layer) {
    if (layer.placed > 0)
        return Doubt::tiles;
    return bareShapes(layer) > 0 || tileObjects(layer) == 0 ? Doubt::shapes : Doubt::tileObjects;
}

/// The one layer that is left when the ground, the backdrops and what has a purpose are set aside. Null when
/// there are more, or none.
const LayerFacts* onlyCandidateIn(const MapFacts& map) {
    std::vector<const LayerFacts*> left;
    for (const LayerFacts& layer : map.layers)
        if (layer.placed > 0
                ? !isGround(layer) && !has(layer.name, backgroundWords + purposeWords + highPhrases)
                : evidenceOf(layer).score > 0)
            left.push_back(&layer);
    return left.size() == 1 ? left.front() : nullptr;
}

/// The layers in which some shapes are named like walls, and more have no name.
std::set<std::string> layersWithFewNamedWalls(const ProjectFacts& maps) {
    Counts named, plain;
    forEachLayer(maps, [&](const LayerFacts& layer) {
        named[layer.name] +=
            countObjects(layer, [](const ObjectFacts& one) { return !solidLabel(one).empty(); });
        plain[layer.name] += bareShapes(layer);
    });
    std::set<std::string> found;
    for (const auto& [name, count] : named)
        if (count > 0 && plain[name] > count)
            found.insert(name);
    return found;
}

class Doubter {
public:
    Doubter(const ProjectFacts& maps, const WallStatements& stated, const GameCode& code)
        : maps_(maps), stated_(stated), code_(code), mostlyPlain_(layersWithFewNamedWalls(maps)) {}

    std::vector<Doubt> find() && {
        doubtOtherLayers();
        doubtSolidTiles();
        doubtWallLayers();
        doubtNamesakes();
        for (const auto& [label, count] : stated_.passable)
            doubts_.push_back({Doubt::things, label,
                               counted(count, "use") + " among the walls; is named like something else",
                               false});
        return std::move(doubts_);
    }

private:
    void weigh(const LayerFacts& layer, Statement ofMap, bool isOnlyCandidate, Tally& tally) const {
        const bool isAmbiguous = has(layer.name, blockingWords); // As "enemy collision" is.
        // A layer for collision covers the art of tile layers, but not always the objects.
        const bool isUncovered = layer.placed == 0 || looksLikeMarkers(layer);
        // Code treats objects with a name or class one by one, so what it does with some says nothing of the
        // layer.
        const std::size_t named = countObjects(
            layer, [](const ObjectFacts& one) { return !one.name.empty() || !one.className.empty(); });
        const bool isInCode =
            code_.collisionUses.contains(layer.name) && !isGround(layer) && named * 4 <= layer.objects.size();
        if (ofMap == Statement::whole && !isAmbiguous && !isUncovered && !isInCode) {
            tally.isBesideCollision = true;
            return;
        }
        Evidence evidence = evidenceOf(layer);
        evidence.add(stated_.hasSolidTileObjects && tileObjects(layer) > 0 && !hasPurpose(layer.name),
                     likelyScore, "has tile objects, of which others block");
        evidence.add(isOnlyCandidate && ofMap == Statement::none && layer.placed > 0, 2,
                     "is the only layer with gaps");
        evidence.add(isAmbiguous, 5, "is named like collision, but may be something else");
        tally.score += evidence.score + (isInCode ? 2 * likelyScore : 0);
        tally.isInCode |= isInCode;
        ++tally.layers;
        tally.kind = doubtKindOf(layer);
        // Plain shapes block by default. Solid tiles do not speak against that, but named walls do,
        // unless they are a few among them.
        const bool standsAlone = bareShapes(layer) == 0
                                     ? ofMap == Statement::none
                                     : !stated_.isByCode && stated_.named.empty() &&
                                           (stated_.solids.empty() || mostlyPlain_.contains(layer.name));
        // Most tile objects are things to pick up or to look at, so only a plain name takes them.
        const bool isTooWeak = tally.kind == Doubt::tileObjects && !has(layer.name, wallWords + groundWords);
        tally.inMapsWithoutWalls += isInCode || (standsAlone && !isTooWeak) ? 1 : 0;
        for (const std::string_view reason : evidence.reasons)
            ++tally.reasons[reason];
    }

    /// The layers that do not say that they block.
    void doubtOtherLayers() {
        std::set<std::string> taken; // Globs ignore case.
        for (const auto& [name, count] : stated_.named)
            taken.insert(folded(name));
        std::map<std::string, Tally> tallies;
        for (std::size_t i = 0; i < maps_.size(); ++i) {
            const LayerFacts* only = onlyCandidateIn(*maps_[i]);
            for (const LayerFacts& layer : maps_[i]->layers)
                if (!stated_.blocking.contains(&layer) && !stated_.settled.contains(&layer) &&
                    !layer.name.empty() && !taken.contains(folded(layer.name)) &&
                    layer.placed + bareShapes(layer) + tileObjects(layer) > 0)
                    weigh(layer, stated_.ofMaps[i], &layer == only, tallies[layer.name]);
        }
        const auto unstated = std::ranges::count(stated_.ofMaps, Statement::none);
        const bool isMostlyStated = unstated * 5 < std::ssize(maps_);
        // Code that finds some walls by their marks has no second way for a layer that it never names.
        const bool goesByMarks = unstated < std::ssize(maps_) && !code_.quoted.empty();
        std::multimap<double, Doubt, std::greater<>> ranked;
        for (const auto& [name, tally] : tallies) {
            const double score = double(tally.score) / std::max(tally.layers, 1);
            const bool isNeeded = tally.inMapsWithoutWalls * 2 > tally.layers,
                       isLikely = score > likelyScore - 0.5;
            if (tally.isBesideCollision || (stated_.isByCode && !code_.quotes(name)) ||
                (!isLikely && (score < 0.5 || isMostlyStated || !isNeeded || code_.ignores(name))))
                continue;
            const bool isUnknown = goesByMarks && tally.kind == Doubt::tiles && !code_.quotes(name);
            ranked.emplace(score, Doubt{tally.kind, name, tally.evidence(code_.collisionUse(name)),
                                        isLikely && isNeeded && !isUnknown && !code_.ignores(name)});
        }
        // What the code uses for collision outranks what it only names, and that what it never names.
        // Where it has picked the tiles, it mostly makes sprites of the objects.
        const auto rankOf = [&](const Doubt& doubt) {
            const bool isNamed = code_.quotes(doubt.name);
            return tallies.at(doubt.name).isInCode || (isNamed && has(doubt.name, wallWords + groundWords))
                       ? 2
                       : int(isNamed);
        };
        int best = 0;
        for (const auto& [score, doubt] : ranked)
            best = std::max(best, doubt.blocks ? rankOf(doubt) : 0);
        for (auto& [score, doubt] : ranked)
            doubt.blocks &=
                rankOf(doubt) == best && (!stated_.isByCode || has(doubt.name, wallWords + groundWords));
        constexpr std::size_t mostDoubts = 12;
        for (const auto& [score, doubt] : ranked)
            if (doubt.blocks || doubts_.size() < mostDoubts)
                doubts_.push_back(doubt);
    }

    /// A game may look at the tiles of only some layers.
    void doubtSolidTiles() {
        std::set<std::string> doubted;
        const std::size_t most = largestOf(stated_.solidTiles);
        const bool namesMainLayer = std::ranges::any_of(stated_.solidTiles, [&](const auto& layer) {
            return layer.second == most && code_.quotesMatch(layer.first);
        });
        const auto doubt = [&](const std::string& glob, const char* evidence, bool isLikely) {
            if (!glob.empty() && !code_.collisionUse(glob) && doubted.insert(glob).second)
                doubts_.push_back({Doubt::things, glob, evidence, isLikely && !code_.passesOver(glob)});
        };
        for (const auto& [glob, count] : stated_.solidOverPlayer)
            doubt(glob, "has tiles that block, but lies over the player", false);
        for (const auto& [glob, count] : stated_.solidBesideCollision)
            doubt(glob, "has tiles that block, beside a layer for collision", !code_.ignores(glob));
        for (const auto& [glob, count] : stated_.solidTiles)
            if (namesMainLayer && count * 4 < most && !code_.quotesMatch(glob))
                doubt(glob, "has a few tiles that block, but the code names only others", false);
        for (const auto& [glob, count] : stated_.weakFlags)
            doubt(glob, "has tiles that block by a flag, which the game may not go by", true);
        for (const auto& [glob, count] : stated_.solidTiles)
            if (count * 4 < most || !code_.collisionUses.empty())
                doubt(glob, "has tiles that block; a game may ignore this layer", true);
    }

    /// A layer that is named like collision may be left over, or serve something else.
    void doubtWallLayers() {
        std::map<std::string, Doubt::Kind> kinds;
        for (const LayerFacts* layer : stated_.blocking)
            if (stated_.named.contains(layer->name))
                kinds[layer->name] =
                    std::max(kinds[layer->name], layer->placed > 0 ? Doubt::tiles : Doubt::shapes);
        Counts uses; // In any letter case.
        for (const auto& [name, count] : stated_.named)
            uses[folded(name)] += count;
        const std::size_t most = largestOf(uses);
        const bool readsSizes =
            std::ranges::any_of(kinds, [&](const auto& one) { return code_.sizesRead.contains(one.first); });
        for (const auto& [name, kind] : kinds) {
            const bool isSecond = uses.size() > 1 && !saysItBlocks(name) && !code_.collisionUse(name);
            const auto full = stated_.full.find(name);
            if (full != stated_.full.end() && full->second * 2 > stated_.named.at(name))
                doubts_.push_back({kind, name, "is named like collision, but covers the whole map", true});
            else if (code_.ignores(name))
                doubts_.push_back({kind, name, "is named like collision, but the code names only others",
                                   !code_.passesOver(name)});
            else if (isSecond && readsSizes && code_.placesRead.contains(name) &&
                     !code_.sizesRead.contains(name))
                doubts_.push_back({kind, name,
                                   "is named like walls, but the code reads only the places of its shapes",
                                   false});
            else if (uses[folded(name)] * 2 < most && !code_.collisionUse(name))
                doubts_.push_back({kind, name, "is named like collision, but few maps have it", true});
            else if (isSecond && has(name, {"boundar*", "bounds", "border*"}))
                doubts_.push_back(
                    {kind, name, "is named like walls, but may bound a camera or a patrol", true});
        }
    }

    /// An option takes all layers of a name. But tiles that are named like the shapes of the walls are their
    /// art, unless their maps have no other walls.
    void doubtNamesakes() {
        std::set<std::string> shapeNames, labels; // --not-solid would take the objects of a label too.
        for (const LayerFacts* layer : stated_.blocking)
            if (layer->placed == 0)
                shapeNames.insert(folded(layer->name));
        for (const Doubt& doubt : doubts_)
            if (doubt.blocks && doubt.kind == Doubt::shapes)
                shapeNames.insert(folded(doubt.name));
        Counts withShapes, alone;
        for (std::size_t i = 0; i < maps_.size(); ++i)
            for (const LayerFacts& layer : maps_[i]->layers) {
                if (layer.placed > 0 && !stated_.blocking.contains(&layer) &&
                    shapeNames.contains(folded(layer.name)))
                    ++(stated_.ofMaps[i] != Statement::none ? withShapes : alone)[folded(layer.name)];
                for (const ObjectFacts& object : layer.objects)
                    labels.insert({folded(object.name), folded(object.className)});
            }
        for (const auto& [name, count] : withShapes)
            if (count > alone[name])
                doubts_.push_back({Doubt::things, labels.contains(name) ? name + "/*" : name,
                                   "has tiles, but a layer of shapes has the same name", false});
    }

    static std::size_t largestOf(const Counts& counts) {
        std::size_t most = 0;
        for (const auto& [name, count] : counts)
            most = std::max(most, count);
        return most;
    }

    const ProjectFacts& maps_;
    const WallStatements& stated_;
    const GameCode& code_;
    const std::set<std::string> mostlyPlain_;
    std::vector<Doubt> doubts_;
};

} // namespace

std::vector<Doubt> findDoubts(const ProjectFacts& maps, const WallStatements& stated, const GameCode& code) {
    return Doubter(maps, stated, code).find();
}

} // namespace cellbake
