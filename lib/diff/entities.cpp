#include "diff/parts.hpp"

#include "core/text.hpp"
#include "diff/pairs.hpp"

#include <fmt/format.h>

#include <set>

namespace cellbake::diff {
namespace {

using Kind = Change::Kind;
using loader::EntityPtr;
using loader::LoadedEntity;

std::string pointsText(std::vector<Vec2> points, Vec2 origin) {
    for (Vec2& point : points)
        point = rounded(point - origin);
    std::string text;
    appendPoints(text, points);
    return text;
}

/// Positions are measured from the entity's corner, so that moving it edits nothing.
Facts factsOf(const Side& side, const Entity& entity) {
    const Vec2 corner = entity.box.min, size = entity.box.size();
    Facts facts;
    facts.add("name", entity.name).add("class", entity.className).add("layer", entity.layer);
    facts.add("shape", entity.shape).add("size", numberText(size.x) + "x" + numberText(size.y));
    facts.add("rotation", numberText(entity.rotation)).add("points", pointsText(entity.points, corner));
    facts.add("hidden", fmt::to_string(entity.hidden)).add("switch", side.layers.pathOf(entity.switchIndex));
    facts.add(entity.properties);
    if (entity.text) {
        facts.add("text", entity.text->content);
        for (const auto& [name, value] : entity.text->style)
            facts.add("text " + name, value);
    }
    if (entity.sprite)
        facts.add("foot", numberText(rounded(entity.sprite->sortY - corner.y)));
    for (std::size_t i = 0; i < entity.colliders.size(); ++i) {
        const Piece& collider = entity.colliders[i];
        const std::string name = fmt::format("collider {}", i + 1);
        facts.add(name, (collider.closed ? "loop " : "line ") + pointsText(collider.points, corner));
        facts.add(name + " class", collider.className).add(collider.properties, name + " property ");
    }
    return facts;
}

/// Whether the sprites show the same at every time. Those of a moved entity are laid on each other first.
bool lookAlike(const Clips& old, const Clips& now, bool isMoved) {
    if (old == now)
        return true;
    const Rect oldBounds = boundsOf(old), newBounds = boundsOf(now);
    const Point shift = isMoved ? newBounds.corner() - oldBounds.corner() : Point{};
    Reels before, after;
    appendReels(before, old, shift);
    appendReels(after, now);
    const auto differs = [&](const Rect& area) {
        return !area.empty() && firstMismatch(area, before, after, BlendMode::normal);
    };
    return !differs(newBounds) &&
           (newBounds.contains(oldBounds.moved(shift)) || !differs(oldBounds.moved(shift)));
}

/// The entities that a search by name finds, if only those count that have this name on both sides.
std::set<int> firstOfEachName(const Side& side, const Side& other) {
    std::set<std::string_view> names;
    std::set<int> ids;
    for (const EntityEntry& entry : side.layout.entities)
        if (const auto twin = other.entities.find(entry.id); twin != other.entities.end() &&
                                                             twin->second->name == entry.name &&
                                                             names.insert(entry.name).second)
            ids.insert(entry.id);
    return ids;
}

class EntityComparison {
public:
    EntityComparison(Side& before, Side& after)
        : before_(before), after_(after), oldFirsts_(firstOfEachName(before, after)),
          newFirsts_(firstOfEachName(after, before)) {}

    /// One of the two may be null.
    std::optional<Change> compare(const LoadedEntity* old, const LoadedEntity* now) const {
        const LoadedEntity& latest = now ? *now : *old;
        Change change{now ? Kind::added : Kind::removed, latest.id, latest.name, latest.className,
                      latest.layer};
        if (old && now) {
            const bool isMoved = old->box.min != now->box.min;
            change.kind = isMoved ? Kind::moved : Kind::edited;
            change.edits = editsOf(*old, *now, isMoved);
            if (!isMoved && change.edits.empty())
                return std::nullopt;
        }
        change.before = old ? old->box : Box();
        change.after = now ? now->box : Box();
        change.switches = (now ? after_ : before_).layers.switchesOf(latest.switchIndex);
        return change;
    }

private:
    std::vector<Edit> editsOf(const LoadedEntity& old, const LoadedEntity& now, bool isMoved) const {
        Facts was = factsOf(before_, old), is = factsOf(after_, now);
        was.add("first of its name", fmt::to_string(oldFirsts_.contains(old.id)));
        is.add("first of its name", fmt::to_string(newFirsts_.contains(now.id)));
        std::vector<Edit> edits = was.editsTo(is);
        if (!lookAlike(before_.clips.place(old.spriteParts), after_.clips.place(now.spriteParts), isMoved))
            edits.push_back({"sprite", {}, {}});
        return edits;
    }

    Side &before_, &after_;
    std::set<int> oldFirsts_, newFirsts_;
};

} // namespace

std::vector<Change> compareEntities(Side& before, Side& after, Workers& workers) {
    std::vector<std::pair<const LoadedEntity*, const LoadedEntity*>> pairs;
    forEachPair(before.entities, after.entities, [&](int, const EntityPtr* old, const EntityPtr* now) {
        pairs.emplace_back(old ? old->get() : nullptr, now ? now->get() : nullptr);
    });
    const EntityComparison comparison(before, after);
    std::vector<std::optional<Change>> found(pairs.size());
    workers.forEachQuick(
        pairs.size(), [&](std::size_t i) { found[i] = comparison.compare(pairs[i].first, pairs[i].second); });
    std::vector<Change> changes;
    for (std::optional<Change>& change : found)
        if (change)
            changes.push_back(std::move(*change));
    return changes;
}

} // namespace cellbake::diff
