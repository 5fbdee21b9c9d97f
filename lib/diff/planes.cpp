#include "diff/side.hpp"

#include "core/grid.hpp"
#include "loader/block_reader.hpp"

#include <deque>
#include <set>

namespace cellbake::diff {
namespace {

using namespace loader;

/// Planes whose pixels are compared as one picture, in draw order.
struct PlaneGroup {
    std::vector<int> before, after;
};

/// The planes into which `down`, or `high`, is split. Those of live layers are among them.
std::vector<int> splitPlanes(const Layout& layout, bool high) {
    std::vector<int> parts;
    for (int i = 0; i < std::ssize(layout.planes); ++i) {
        Plane ordinary;
        ordinary.name = layout.planes[i].name;
        ordinary.high = high;
        ordinary.isLive = layout.planes[i].isLive;
        ordinary.layer = ordinary.isLive ? layout.planes[i].layer : "";
        if (layout.planes[i] == ordinary)
            parts.push_back(i);
    }
    return parts;
}

/// One for each pair. But a new separate or live layer splits `down` or `high` in two, and moves the layers
/// over it to the second part. So where the number of parts differs, they are one group, in which nothing has
/// moved.
std::vector<PlaneGroup> groupPlanes(const Layout& before, const Layout& after) {
    std::vector<PlaneGroup> groups;
    std::set<int> groupedBefore, groupedAfter;
    for (const bool high : {false, true}) {
        const PlaneGroup parts{splitPlanes(before, high), splitPlanes(after, high)};
        if (parts.before.size() == parts.after.size())
            continue;
        groups.push_back(parts);
        groupedBefore.insert(parts.before.begin(), parts.before.end());
        groupedAfter.insert(parts.after.begin(), parts.after.end());
    }
    for (const auto& [old, now] : pairPlanes(before, after)) {
        PlaneGroup group;
        if (old && !groupedBefore.contains(*old))
            group.before = {*old};
        if (now && !groupedAfter.contains(*now))
            group.after = {*now};
        if (!group.before.empty() || !group.after.empty())
            groups.push_back(group);
    }
    return groups;
}

/// One new block renumbers all that follow it in a pack, so blocks are compared by a hash of their pixels.
class BlockHashes {
public:
    BlockHashes(const BakedMap& map, Workers& workers) : map_(map), hashes_{0} {
        const BlockPages& pages = map.manifest().blocks.value();
        const Grid slots{pages.grid.size};
        std::vector<std::vector<Hash>> byPage(pages.counts.size());
        workers.forEach(byPage.size(), [&](std::size_t page) {
            const Image pixels = map.blocks()->readPage(page);
            const int columns = pixels.size.width / slots.cell.width;
            for (int slot = 0; slot < pages.counts[page]; ++slot)
                byPage[page].push_back(hashOf(pixels, slots.rectOf({slot % columns, slot / columns})));
        });
        for (const std::vector<Hash>& page : byPage)
            hashes_.insert(hashes_.end(), page.begin(), page.end());
    }

    /// Of the blocks that the file `name` lists for the cell at `rect`.
    std::vector<Hash> listedIn(const std::string& name, const Rect& rect) const {
        std::vector<Hash> list = map_.blocks()->readList(name, rect.grown(map_.layout().bleed));
        for (Hash& entry : list)
            entry = hashes_[entry];
        return list;
    }

private:
    const BakedMap& map_;
    std::vector<Hash> hashes_; ///< By the block's number.
};

/// A cell of one plane. It is read when first needed, and freed after its last use.
class SharedCell {
public:
    struct Content {
        ImagePtr picture;
        Reel still; ///< The picture, without its bleed.
        Clips clips;
    };

    SharedCell(Side& owner, CellKey cell, const Rect& area) : side(owner), key(cell), rect(area) {}

    std::string fileName(std::string (*nameOf)(Cell, std::string_view)) const {
        return nameOf(key.cell, side.layout.planes[key.plane].name);
    }

    void expectUse() { ++usesLeft_; }

    std::shared_ptr<const Content> use() {
        const std::lock_guard lock(mutex_);
        if (!content_)
            content_ = read();
        return --usesLeft_ > 0 ? content_ : std::move(content_);
    }

    Side& side;
    CellKey key;
    Rect rect;

private:
    std::shared_ptr<const Content> read() const {
        const CellPtr cell = side.cellAt(key);
        const Point rim{side.layout.bleed, side.layout.bleed};
        const Reel still = cell->picture ? Reel(rect.size(), {{cell->picture.get(), rim, 1}}, true) : Reel();
        return std::make_shared<Content>(Content{cell->picture, still, side.clips.place(cell->animations)});
    }

    std::mutex mutex_;
    int usesLeft_ = 0;
    std::shared_ptr<const Content> content_;
};

/// One cell of the coarser grid, with the cells of both sides that reach into it.
struct Job {
    Rect rect;
    std::vector<SharedCell*> before, after;
};

bool haveEqualRows(const Image& one, int oneBleed, const Image& other, int otherBleed, Size size) {
    for (int y = 0; y < size.height; ++y) {
        const Pixel* row = one.row(y + oneBleed) + oneBleed;
        if (!std::equal(row, row + size.width, other.row(y + otherBleed) + otherBleed))
            return false;
    }
    return true;
}

class PlaneComparison {
public:
    PlaneComparison(Side& before, Side& after, Workers& workers)
        : before_(before), after_(after), workers_(workers) {
        const auto &old = before.map.manifest().blocks, &now = after.map.manifest().blocks;
        if (old && now && old->grid == now->grid && before.layout.cell == after.layout.cell)
            workers.run({[&] { oldBlocks_.emplace(before.map, workers); },
                         [&] { newBlocks_.emplace(after.map, workers); }});
    }

    std::vector<PixelArea> compare(const PlaneGroup& group) const {
        const Side& latest = group.after.empty() ? before_ : after_;
        const Plane& plane = latest.layout.planes[(group.after.empty() ? group.before : group.after).front()];
        // A repeating image is compared from its corner, since where it lies is a fact of its plane.
        const Point* corner = plane.repeating ? &plane.repeating->offset : nullptr;
        std::deque<SharedCell> old = cellsOf(before_, group.before, corner),
                               now = cellsOf(after_, group.after, corner);
        const std::vector<Job> jobs = corner ? std::vector{wholeJob(old, now)} : jobsOf(old, now);
        ChangedPixels changed;
        workers_.forEach(jobs.size(), [&](std::size_t i) { run(jobs[i], plane.blend, changed); });
        return changed.areas(plane.name, latest.contents.layers.switchesOf(plane.switchIndex));
    }

private:
    static std::deque<SharedCell> cellsOf(Side& side, const std::vector<int>& planes, const Point* corner) {
        std::deque<SharedCell> cells;
        for (const int plane : planes)
            for (const CellKey key :
                 side.layout.planes[plane].isLive ? side.liveCells(plane) : filledCells(side.map, plane))
                cells.emplace_back(side, key,
                                   corner
                                       ? Rect::at(*corner, side.layout.planes[plane].repeating.value().size)
                                       : side.map.gridOf(plane).rectOf(key.cell));
        return cells;
    }

    static void join(Job& job, std::vector<SharedCell*> Job::*side, SharedCell& cell, const Rect& part) {
        job.rect = job.rect.united(part);
        (job.*side).push_back(&cell);
        cell.expectUse();
    }

    static Job wholeJob(std::deque<SharedCell>& old, std::deque<SharedCell>& now) {
        Job job;
        for (const auto& [cells, side] : {std::pair(&old, &Job::before), std::pair(&now, &Job::after)})
            for (SharedCell& cell : *cells)
                join(job, side, cell, cell.rect);
        return job;
    }

    /// Neighbours come together, so that a pack is unpacked only once, and a shared cell is not held for
    /// long.
    std::vector<Job> jobsOf(std::deque<SharedCell>& old, std::deque<SharedCell>& now) const {
        const Size one = before_.layout.cell, other = after_.layout.cell;
        const Grid grid{one.area() > other.area() ? one : other};
        std::map<std::pair<std::uint64_t, Cell>, Job> byCell;
        for (const auto& side : {std::pair(&old, &Job::before), std::pair(&now, &Job::after)})
            for (SharedCell& cell : *side.first)
                grid.cellsUnder(cell.rect).forEach([&](Cell at) {
                    join(byCell[{nearnessOrder(at), at}], side.second, cell,
                         cell.rect.clipped(grid.rectOf(at)));
                });
        std::vector<Job> jobs;
        jobs.reserve(byCell.size());
        for (auto& [place, job] : byCell)
            jobs.push_back(std::move(job));
        return jobs;
    }

    bool isSameFile(const std::string& old, const std::string& now) const {
        return before_.map.lists(old) && after_.map.lists(now) &&
               before_.map.read(old) == after_.map.read(now);
    }

    bool isSamePicture(const SharedCell& old, const SharedCell& now) const {
        const std::string oldList = old.fileName(blocksName), newList = now.fileName(blocksName);
        if (!before_.map.lists(oldList) && !after_.map.lists(newList))
            return isSameFile(old.fileName(pictureName), now.fileName(pictureName));
        return oldBlocks_ && newBlocks_ && before_.map.lists(oldList) && after_.map.lists(newList) &&
               oldBlocks_->listedIn(oldList, old.rect) == newBlocks_->listedIn(newList, now.rect);
    }

    bool isSameAtlas(const std::string& source) const {
        const std::lock_guard lock(mutex_);
        const auto [entry, isNew] = sameAtlases_.try_emplace(source);
        if (const std::string& prefix = after_.layout.srcPrefix; isNew && source.starts_with(prefix))
            entry->second = isSameFile(source.substr(prefix.size()), source.substr(prefix.size()));
        return entry->second;
    }

    /// After a small edit this holds for nearly every cell, which then need not be decoded.
    /// The files are read all the same, so that a damaged one is never passed over.
    bool areStoredAlike(const SharedCell& old, const SharedCell& now) const {
        if (before_.layout.bleed != after_.layout.bleed ||
            before_.layout.srcPrefix != after_.layout.srcPrefix || !isSamePicture(old, now))
            return false;
        const std::string oldName = old.fileName(animationsName), name = now.fileName(animationsName);
        if (!before_.map.lists(oldName) && !after_.map.lists(name))
            return true;
        if (!isSameFile(oldName, name))
            return false;
        const std::vector<Animation> animations =
            readAnimations(after_.map.read(name), after_.map.describe(name));
        return std::all_of(animations.begin(), animations.end(),
                           [&](const Animation& one) { return isSameAtlas(one.source); });
    }

    bool areAlike(const SharedCell::Content& old, const SharedCell::Content& now) const {
        if (!old.picture || !now.picture)
            return old.picture == now.picture && old.clips == now.clips;
        return old.clips == now.clips && haveEqualRows(*old.picture, before_.layout.bleed, *now.picture,
                                                       after_.layout.bleed, old.still.size());
    }

    void run(const Job& job, BlendMode mode, ChangedPixels& changed) const {
        const bool isOneCell = job.before.size() == 1 && job.after.size() == 1 &&
                               job.before.front()->rect == job.after.front()->rect;
        if (isOneCell && areStoredAlike(*job.before.front(), *job.after.front()))
            return;
        std::vector<std::shared_ptr<const SharedCell::Content>> contents;
        for (const auto* cells : {&job.before, &job.after})
            for (SharedCell* cell : *cells)
                contents.push_back(cell->use());
        if (isOneCell && areAlike(*contents.front(), *contents.back()))
            return;

        for (const Rect& part : partsOf(job)) {
            auto next = contents.begin();
            const auto reelsOf = [&](const std::vector<SharedCell*>& cells) {
                Reels reels;
                for (const SharedCell* cell : cells)
                    if (const SharedCell::Content& content = **next++; cell->rect.overlaps(part)) {
                        reels.push_back({&content.still, cell->rect.corner()});
                        appendReels(reels, content.clips);
                    }
                return reels;
            };
            const Reels old = reelsOf(job.before), now = reelsOf(job.after);
            changed.compare(part, old, now, mode);
        }
    }

    /// A live cell has the whole of each tile that reaches into it, and so must not be drawn with its
    /// neighbours.
    std::vector<Rect> partsOf(const Job& job) const {
        const auto isLive = [](const SharedCell* cell) { return cell->key.source == CellSource::live; };
        if (std::ranges::none_of(job.before, isLive) && std::ranges::none_of(job.after, isLive))
            return {job.rect};
        const Size one = before_.layout.cell, other = after_.layout.cell;
        const Grid finer{one.area() > other.area() ? other : one};
        std::vector<Rect> parts;
        finer.cellsUnder(job.rect).forEach(
            [&](Cell cell) { parts.push_back(finer.rectOf(cell).clipped(job.rect)); });
        return parts;
    }

    Side &before_, &after_;
    Workers& workers_;
    std::optional<BlockHashes> oldBlocks_, newBlocks_; ///< Only for two packs that are cut alike.
    mutable std::mutex mutex_;
    mutable std::map<std::string, bool> sameAtlases_;
};

} // namespace

std::vector<PixelArea> comparePlanes(Side& before, Side& after, Workers& workers) {
    const PlaneComparison comparison(before, after, workers);
    std::vector<PixelArea> areas;
    for (const PlaneGroup& group : groupPlanes(before.layout, after.layout))
        for (PixelArea& area : comparison.compare(group))
            areas.push_back(std::move(area));
    return areas;
}

} // namespace cellbake::diff
