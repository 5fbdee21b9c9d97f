#include "loader/reducer.hpp"

#include "image/over.hpp"
#include "loader/block_reader.hpp"

namespace cellbake::loader {
namespace {

constexpr std::size_t mostRememberedBytes = 24 << 20, bytesOfEntry = 96;

/// Equal for two squares that have the same reduced pixels.
std::uint64_t fingerprintOf(const Rect& area, std::span<const Stroke> stack, int reduction) {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint64_t value) {
        hash = (hash ^ value) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    };
    const auto mixPoint = [&](Point point) {
        mix(std::uint64_t(std::uint32_t(point.x)) << 32 | std::uint32_t(point.y));
    };
    // How much of the square lies in its first reduced pixel.
    const auto firstShare = [&](int start, int length) {
        return std::min(length, reduction - (start & (reduction - 1)));
    };
    mixPoint({reduction, int(stack.size())});
    mixPoint({area.width(), area.height()});
    mixPoint({firstShare(area.left, area.width()), firstShare(area.top, area.height())});
    for (const Stroke& stroke : stack) {
        mix(stroke.image ? std::uintptr_t(stroke.image->get()) : ~stroke.block);
        mixPoint(stroke.from);
        mixPoint(stroke.to.corner() - area.corner());
        mixPoint({stroke.to.width(), stroke.to.height()});
    }
    return hash;
}

Stroke clippedStroke(Stroke stroke, const Rect& area) {
    const Rect part = stroke.to.clipped(area);
    stroke.from = stroke.from + (part.corner() - stroke.to.corner());
    stroke.to = part;
    return stroke;
}

} // namespace

Reducer::Reducer(const BakedMap& map) : blocks_(map.blocks()) {
    if (const auto& grid = map.layout().grid; blocks_) {
        squares_ = map.manifest().blocks->grid;
    } else if (grid) {
        squares_.size = {std::clamp(grid->tile.width, 8, 64), std::clamp(grid->tile.height, 8, 64)};
    }
}

std::pair<const Image*, Point> Reducer::sourceOf(const Stroke& stroke) {
    if (stroke.image)
        return {stroke.image->get(), stroke.from};
    const std::size_t index = blocks_->pageOf(stroke.block);
    ImagePtr& page = pages_[index];
    if (!page) {
        page = std::make_shared<Image>(blocks_->readPage(index));
        bytes_ += page->size.area() * sizeof(Pixel);
    }
    return {page.get(), blocks_->cornerOf(stroke.block, index, page->size) + stroke.from};
}

Averages Reducer::reduce(const Rect& area, std::span<const Stroke> strokes, int reduction) {
    const bool isFilled = strokes.front().to.contains(area);
    if (isFilled && strokes.size() == 1) {
        const auto [image, from] = sourceOf(clippedStroke(strokes.front(), area));
        return averagesOf(*image, Rect::at(from, area.size()), area.corner(), reduction);
    }
    if (canvas_.size != area.size())
        canvas_ = Image(area.size());
    if (!isFilled)
        std::ranges::fill(canvas_.values, transparent);
    for (const Stroke& whole : strokes) {
        const Stroke stroke = clippedStroke(whole, area);
        if (stroke.to.empty())
            continue;
        const auto [image, from] = sourceOf(stroke);
        const Rect to = stroke.to.moved(-area.corner());
        for (int y = 0; y < to.height(); ++y) {
            const Pixel* in = image->row(from.y + y) + from.x;
            Pixel* out = canvas_.row(to.top + y) + to.left;
            if (&whole == strokes.data())
                std::copy_n(in, to.width(), out);
            else
                overRow(in, out, to.width());
        }
    }
    return averagesOf(canvas_, canvas_.rect(), area.corner(), reduction);
}

void Reducer::add(Averages& target, Point corner, int reduction, const Rect& area,
                  std::span<const Stroke> strokes, bool repeat) {
    const auto addAt = [&](const Rect& part, const Averages& averages) {
        addAverages(target, Point{floorDiv(part.left, reduction), floorDiv(part.top, reduction)} - corner,
                    averages);
    };
    if (!repeat)
        return addAt(area, reduce(area, strokes, reduction));

    const CellRange range = squares_.blocksUnder(area);
    const auto stackAt = [&](Cell square) -> std::vector<Stroke>& {
        return stacks_[std::size_t(square.row - range.first.row) *
                           (range.last.column - range.first.column + 1) +
                       (square.column - range.first.column)];
    };
    stacks_.resize(std::max(stacks_.size(), std::size_t(range.count())));
    range.forEach([&](Cell square) { stackAt(square).clear(); });
    for (const Stroke& whole : strokes)
        if (const Stroke stroke = clippedStroke(whole, area); !stroke.to.empty())
            squares_.blocksUnder(stroke.to).forEach([&](Cell square) {
                stackAt(square).push_back(clippedStroke(stroke, squares_.rectOf(square)));
            });
    range.forEach([&](Cell square) {
        const std::vector<Stroke>& stack = stackAt(square);
        if (stack.empty())
            return;
        const Rect part = squares_.rectOf(square).clipped(area);
        const std::uint64_t fingerprint = fingerprintOf(part, stack, reduction);
        auto known = known_.find(fingerprint);
        if (known == known_.end()) {
            known = known_.emplace(fingerprint, reduce(part, stack, reduction)).first;
            bytes_ += bytesOfEntry + known->second.size.area() * sizeof(Average);
            for (const Stroke& stroke : stack)
                if (stroke.image && images_.insert(*stroke.image).second)
                    bytes_ += (*stroke.image)->size.area() * sizeof(Pixel);
        }
        addAt(part, known->second);
    });
}

bool Reducer::forgetIfFull() {
    if (bytes_ < mostRememberedBytes)
        return false;
    known_.clear();
    images_.clear();
    pages_.clear();
    bytes_ = 0;
    return true;
}

} // namespace cellbake::loader
