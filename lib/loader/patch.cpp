#include "loader/patch.hpp"

namespace cellbake::loader {
namespace {

constexpr Rect insideRim =
    Rect{Patch::rim, Patch::rim, Patch::rim + PatchKey::side, Patch::rim + PatchKey::side};
constexpr std::size_t mostStaleRects = 8;

void repeatEdgeIntoRim(Image& image) {
    const auto [width, height] = image.size;
    for (int y = 1; y < height - 1; ++y) {
        image.at(0, y) = image.at(1, y);
        image.at(width - 1, y) = image.at(width - 2, y);
    }
    std::copy_n(image.row(1), width, image.row(0));
    std::copy_n(image.row(height - 2), width, image.row(height - 1));
}

Rect filledPartOf(const Image& image) {
    Rect filled;
    for (int y = insideRim.top; y < insideRim.bottom; ++y) {
        int left = insideRim.left, right = insideRim.right;
        while (left < right && alphaOf(image.at(left, y)) == 0)
            ++left;
        while (left < right && alphaOf(image.at(right - 1, y)) == 0)
            --right;
        filled = filled.united({left, y, right, y + 1});
    }
    // With a margin for a filter to fade out in.
    return filled.empty() ? filled : filled.grown(1).clipped(insideRim);
}

} // namespace

Patch::Patch(PatchKey key, const std::map<PatchKey, Patch>& others) : key_(key) {
    const auto wholeAt = [&](PatchKey other) {
        const auto found = others.find(other);
        return found != others.end() && found->second.isWhole() ? &found->second : nullptr;
    };
    std::vector<const Patch*> finer;
    const Cell first{key.cell.column * 2, key.cell.row * 2};
    CellRange{first, {first.column + 1, first.row + 1}}.forEach([&](Cell cell) {
        const PatchKey quarter{key.band, key.reduction / 2, cell};
        if (const Patch* patch = wholeAt(quarter))
            finer.push_back(patch);
        else
            stale_.push_back(reducedRect(quarter.pixels(), 2));
    });
    isWhole_ = stale_.empty();
    if (finer.empty())
        stale_ = {key.pixels()};

    Drafts drafts;
    for (PatchKey above = key; !isWhole_ && above.reduction < PatchKey::mostReduction;)
        if (const Patch* patch = wholeAt(above = above.coarser()))
            enlarge(*patch, drafts);
    for (const Patch* patch : finer)
        halve(*patch, drafts);
    keep(drafts);
}

Image& Patch::draftOf(Drafts& drafts, const Sheet& sheet) const {
    return drafts.try_emplace(sheet, insideRim.grown(rim).size(), transparent).first->second;
}

void Patch::enlarge(const Patch& coarser, Drafts& drafts) {
    const int shift = std::countr_zero(unsigned(coarser.key_.reduction / key_.reduction));
    const Rect pixels = key_.pixels();
    for (const auto& [sheet, picture] : coarser.pictures_) {
        Image& draft = draftOf(drafts, sheet);
        for (int y = pixels.top; y < pixels.bottom; ++y)
            for (int x = pixels.left; x < pixels.right; ++x) {
                const Point to = inImage({x, y}), from = coarser.inImage({x >> shift, y >> shift});
                draft.at(to.x, to.y) = picture.image->at(from.x, from.y);
            }
    }
    isWhole_ = true;
}

void Patch::halve(const Patch& finer, Drafts& drafts) {
    std::map<Sheet, Averages> sheets;
    for (const auto& [sheet, picture] : finer.pictures_)
        sheets[sheet] = averagesOf(*picture.image, insideRim, {}, 2);
    replace(drafts, reducedRect(finer.key_.pixels(), 2), sheets);
    for (const Rect& pixels : finer.stale_)
        addStale(reducedRect(pixels, 2));
    if (finer.painting_)
        addStale(reducedRect(finer.painting_->pixels, 2));
    switches_.insert(finer.switches_.begin(), finer.switches_.end());
}

void Patch::replace(Drafts& drafts, const Rect& pixels, const std::map<Sheet, Averages>& sheets) const {
    const Point corner = inImage(pixels.corner());
    for (auto& [sheet, draft] : drafts)
        for (int y = 0; y < pixels.height(); ++y)
            std::fill_n(draft.row(corner.y + y) + corner.x, pixels.width(), transparent);
    for (const auto& [sheet, averages] : sheets)
        writeAverages(draftOf(drafts, sheet), corner, averages);
}

void Patch::keep(Drafts& drafts) {
    pictures_.clear();
    for (auto& [sheet, draft] : drafts)
        if (const Rect filled = filledPartOf(draft); !filled.empty()) {
            repeatEdgeIntoRim(draft);
            pictures_[sheet] = {std::make_shared<Image>(std::move(draft)), filled};
        }
}

void Patch::addStale(const Rect& pixels) {
    if (pixels.empty())
        return;
    const auto near = std::ranges::find_if(stale_, [&](const Rect& other) { return other.overlaps(pixels); });
    if (near != stale_.end())
        *near = near->united(pixels);
    else if (stale_.size() < mostStaleRects)
        stale_.push_back(pixels);
    else
        stale_.back() = stale_.back().united(pixels);
}

void Patch::markStale(const Box& area) {
    const double scale = 1.0 / key_.reduction;
    addStale(Box{area.min * scale, area.max * scale}.pixels().clipped(key_.pixels()));
}

void Patch::markSwitched(int switchIndex) {
    if (switches_.contains(switchIndex))
        stale_ = {key_.pixels()};
}

void Patch::paintStep(AreaPainter& painter) {
    if (!painting_) {
        painting_ = painter.begin(key_.band, key_.reduction, stale_.front(), switches_);
        stale_.erase(stale_.begin());
    } else if (!painting_->isDone()) {
        painter.paintNext(*painting_, switches_);
    } else {
        // An image never changes once a game has seen it.
        Drafts drafts;
        if (painting_->pixels != key_.pixels())
            for (const auto& [sheet, picture] : pictures_)
                drafts[sheet] = *picture.image;
        replace(drafts, painting_->pixels, painting_->sheets);
        keep(drafts);
        painting_.reset();
        isWhole_ = isWhole_ || stale_.empty();
    }
}

} // namespace cellbake::loader
