// The plane is cut into level bands, and each is swept from left to right.
#include "geometry/clumps.hpp"

#include <numeric>
#include <tuple>

namespace cellbake {
namespace {

/// When the sweep line cuts more boxes than this, they become one clump unseen, to keep the work linear.
constexpr std::size_t mostOpenBoxes = 16;

struct BandEntry {
    std::int64_t band, left;
    std::uint32_t isHollow, box; ///< A full box comes before those that it may hide.

    bool operator<(const BandEntry& other) const {
        return std::tie(band, left, isHollow, box) <
               std::tie(other.band, other.left, other.isHollow, other.box);
    }
};

/// Bands as high as the mean box give a box three entries at most, on average.
std::vector<BandEntry> entriesOf(const std::vector<ClumpBox>& boxes) {
    double heights = 0;
    for (const ClumpBox& box : boxes)
        heights += double(box.high.y - box.low.y);
    const std::int64_t height = 1 + std::int64_t(heights / double(boxes.size()));
    std::vector<BandEntry> entries;
    entries.reserve(2 * boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i)
        for (auto band = floorDiv(boxes[i].low.y, height); band <= floorDiv(boxes[i].high.y, height); ++band)
            entries.push_back({band, boxes[i].low.x, boxes[i].isFull ? 0U : 1U, i});
    std::sort(entries.begin(), entries.end());
    return entries;
}

class Unions {
public:
    explicit Unions(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t rootOf(std::uint32_t item) {
        while (parents_[item] != item)
            item = parents_[item] = parents_[parents_[item]];
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        a = rootOf(a), b = rootOf(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace

std::vector<ClumpMember> clumpsOf(const std::vector<ClumpBox>& boxes) {
    if (boxes.empty())
        return {};
    struct Open : ClumpBox {
        std::uint32_t box;
    };
    Unions unions(boxes.size());
    std::vector<bool> isHidden(boxes.size());
    std::vector<Open> open;
    std::int64_t band = 0;
    for (const BandEntry& entry : entriesOf(boxes)) {
        Open next{boxes[entry.box], entry.box};
        std::erase_if(open, [&](const Open& one) { return entry.band != band || one.high.x < entry.left; });
        band = entry.band;
        if (isHidden[entry.box] || std::ranges::any_of(open, [&](const Open& one) {
                return one.isFull && one.high.x >= next.high.x && one.low.y <= next.low.y &&
                       one.high.y >= next.high.y;
            })) {
            isHidden[entry.box] = true;
            continue;
        }
        if (open.size() == mostOpenBoxes) {
            for (const Open& one : open) {
                unions.join(one.box, entry.box);
                next.low.y = std::min(next.low.y, one.low.y);
                next.high = {std::max(next.high.x, one.high.x), std::max(next.high.y, one.high.y)};
            }
            next.isFull = false;
            open.clear();
        }
        for (const Open& one : open)
            if (one.low.y <= next.high.y && next.low.y <= one.high.y)
                unions.join(one.box, entry.box);
        open.push_back(next);
    }
    std::vector<ClumpMember> members;
    members.reserve(boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i)
        if (!isHidden[i])
            members.push_back({unions.rootOf(i), i});
    std::sort(members.begin(), members.end());
    return members;
}

} // namespace cellbake
