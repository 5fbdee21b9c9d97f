#include "guess/wall_signs.hpp"

#include "core/unicode.hpp"

namespace cellbake {
namespace {

const Phrases walkableWords{"^walkable$", "^passable$", "^is walkable$", "^can walk$"},
    kindWords{"^type$", "^kind$"}, wallFlagWords{"^wall$", "^is wall$", "^block$", "^blocks$"},
    emptyWords{"void", "empty", "none", "air", "walkable", "passable", "free"};

bool isTrue(const std::string& value) {
    return value == "true" || value == "1" || value == "yes";
}

bool isFalse(const std::string& value) {
    return value == "false" || value == "0" || value == "no";
}

/// A longer name says something about collision, such as its width.
bool isBlockingFlag(const std::string& name) {
    return (saysItBlocks(name) && nameWords(name).size() < 14) || has(name, wallFlagWords);
}

Evidence evidenceOfTiles(const LayerFacts& layer) {
    Evidence evidence;
    if (isGround(layer))
        return evidence;
    const bool isFlat = layer.tiles.size() <= 2, isUnseen = layer.isHidden || layer.isTranslucent;
    evidence.add(has(layer.name, wallWords + Phrases{"border*", "bounds"}), 3, "is named like walls");
    evidence.add(has(layer.name, mainLayerWords) && layer.fill < 0.7, 2,
                 "is named like ground, but has gaps");
    evidence.add(has(layer.name, bulkyWords), 1, "is named like things in the way");
    evidence.add(layer.rimFill >= 0.6 && layer.fill < layer.rimFill * 0.8, 2, "rings the map");
    evidence.add(std::any_of(layer.tiles.begin(), layer.tiles.end(),
                             [](const TileFacts& tile) {
                                 return has(tile.className, {"platform", "slope*", "one way"});
                             }),
                 2, "has tiles of a platform game");
    evidence.add(layer.isFloorOfStart, 1, "has a tile just below the start");
    evidence.add(isUnseen && layer.tiles.size() <= 4, 2, "is hidden or translucent");
    evidence.add(isFlat && evidence.score > 0, 1, "is drawn in one flat tile");
    evidence.add(has(layer.name, backgroundWords + purposeWords), -2, "");
    return evidence;
}

Evidence evidenceOfShapes(const LayerFacts& layer) {
    const std::size_t plain = countObjects(layer, [](const ObjectFacts& one) {
        return one.isUnnamedShape() && one.className.empty() && one.properties.empty();
    });
    Evidence evidence;
    evidence.add(plain * 2 > bareShapes(layer) && !has(layer.name, purposeWords), likelyScore,
                 "has shapes with no name, class or property");
    evidence.add(evidence.score > 0 && plain * 2 < countObjects(layer, std::mem_fn(&ObjectFacts::isOutline)),
                 -2, "");
    return evidence;
}

} // namespace

bool hasPurpose(const std::string& name) {
    // "player collision" is what stops the player.
    return has(name, purposeWords) && phraseIn(name, purposeWords) != "player*";
}

bool saysItBlocks(const std::string& name) {
    return has(name, blockingWords) && !hasPurpose(name);
}

std::string solidSetting(const Property& property) {
    const std::string value = folded(property.value);
    const bool isSolid =
        (isBlockingFlag(property.name) && (value.empty() || isTrue(value))) ||
        (has(property.name, walkableWords) && isFalse(value)) ||
        (has(property.name, {"^body$", "^body type$", "^bodytype$"}) && value == "static") ||
        (has(property.name, kindWords) && (saysItBlocks(value) || has(value, wallFlagWords)));
    return isSolid && property.isScalar() ? property.name + '=' + property.value : "";
}

std::string openSetting(const Tags& tags) {
    for (const Property& property : tags.properties)
        if (const std::string value = folded(property.value);
            (isFalse(value) && isBlockingFlag(property.name)) ||
            (isTrue(value) && has(property.name, walkableWords)) ||
            (has(property.name, kindWords) && isWholly(value, emptyWords)))
            return property.name + '=' + property.value;
    return isWholly(tags.className, emptyWords) ? tags.className : "";
}

std::string passableLabel(const Tags& tags) {
    std::vector<std::pair<std::string, std::string>> labels; // Each with its glob.
    for (const std::string& label : {tags.className, tags.name})
        labels.emplace_back(label, withoutNumber(label));
    for (const Property& property : tags.properties)
        if (const std::string setting = property.name + '=' + property.value; has(property.name, kindWords))
            labels.emplace_back(property.value, setting);
        else if (property.value == "true" && isWholly(property.name, passableWords))
            labels.emplace_back(property.name, setting);
    const bool soundsSolid = has(tags.name + ' ' + tags.className, blockingWords + wallWords + groundWords);
    for (const auto& [label, glob] : labels)
        if (has(label, movingWords) ||
            (!soundsSolid && (has(label, passableWords + hazardWords) || startRank(label) > 0)))
            return glob;
    return "";
}

bool isGround(const LayerFacts& layer) {
    return layer.isUnderStart || layer.fill > 0.9;
}

bool looksLikeMarkers(const LayerFacts& layer) {
    return layer.tiles.size() <= 2 &&
           (layer.isHidden || layer.isTranslucent || has(layer.name, {"border*", "bound*"}));
}

std::size_t tileObjects(const LayerFacts& layer) {
    return countObjects(layer, [](const ObjectFacts& one) { return one.shape == tiled::Shape::tile; });
}

Evidence evidenceOf(const LayerFacts& layer) {
    if (layer.placed > 0)
        return evidenceOfTiles(layer);
    if (bareShapes(layer) > 0)
        return evidenceOfShapes(layer);
    Evidence evidence;
    evidence.add(has(layer.name, wallWords + groundWords) && !hasPurpose(layer.name), likelyScore,
                 "is named like walls");
    evidence.add(has(layer.name, bulkyWords) && !hasPurpose(layer.name) && !has(layer.name, {"object layer"}),
                 likelyScore, "has tile objects, and is named like things in the way");
    return evidence;
}

bool isWholly(const std::string& name, const Phrases& phrases) {
    const std::string words = nameWords(name);
    return words.find(' ') == std::string::npos && has(words, phrases);
}

std::size_t bareShapes(const LayerFacts& layer) {
    return countObjects(layer,
                        [](const ObjectFacts& one) { return one.isUnnamedShape() && one.className.empty(); });
}

std::string solidLabel(const ObjectFacts& object) {
    const bool isTile = object.shape == tiled::Shape::tile;
    if (!object.isOutline && !isTile)
        return "";
    // A line that is named "platform" is more often the track of one, and a tile so named is its picture.
    const bool isArea = !isTile && object.shape != tiled::Shape::polyline;
    for (const std::string& label : {object.className, object.name})
        if (isWholly(label, blockingWords) || (isArea && isWholly(label, wallWords + groundWords)))
            return label;
    return "";
}

bool isPartlyFlagged(const LayerFacts& layer) {
    const auto isFlag = [](const Property& one) { return one.value == "true" && !solidSetting(one).empty(); };
    return std::ranges::any_of(
               layer.tiles,
               [&](const TileFacts& tile) { return std::ranges::any_of(tile.properties, isFlag); }) &&
           std::ranges::any_of(layer.tiles, [](const TileFacts& tile) { return tile.properties.empty(); });
}

bool hasNamedWallsAmongThings(const LayerFacts& layer) {
    return bareShapes(layer) == 0 &&
           countObjects(layer, [](const ObjectFacts& one) { return !solidLabel(one).empty(); }) > 0 &&
           countObjects(layer, [](const ObjectFacts& one) {
               return one.isOutline && has(one.name, purposeWords);
           }) > 0;
}

} // namespace cellbake
