#pragma once

#include "format/objects.hpp"

namespace cellbake::loader {

/// Finds the few rings of a cell's zones that lie near a place. A cell may have thousands.
class ZoneIndex {
public:
    struct Ring {
        Box bounds;
        std::uint32_t zone, ring;
    };

    ZoneIndex() = default;
    explicit ZoneIndex(const std::vector<Zone>& zones) {
        for (std::uint32_t zone = 0; zone < zones.size(); ++zone)
            for (std::uint32_t ring = 0; ring < zones[zone].rings.size(); ++ring)
                bounds_.add(
                    rings_.emplace_back(Ring{Box::around(zones[zone].rings[ring]), zone, ring}).bounds);
        side_ = std::clamp(int(std::sqrt(double(rings_.size()))) / 2, 1, 16);
        buckets_.resize(std::size_t(side_) * side_);
        for (std::uint32_t ring = 0; ring < rings_.size(); ++ring)
            forEachBucket(rings_[ring].bounds, [&](std::size_t bucket) { buckets_[bucket].push_back(ring); });
    }

    /// Calls `visit` for the rings whose bounds touch `area`. For a point it gives each once, zone by zone.
    template <class Visit>
    void forEachNear(const Box& area, Visit visit) const {
        if (bounds_.touches(area))
            forEachBucket(area, [&](std::size_t bucket) {
                for (const std::uint32_t ring : buckets_[bucket])
                    if (rings_[ring].bounds.touches(area))
                        visit(rings_[ring]);
            });
    }

private:
    template <class Visit>
    void forEachBucket(const Box& area, Visit visit) const {
        const auto along = [&](double value, double least, double most) {
            return std::size_t(std::clamp((value - least) / (most - least + 1) * side_, 0.0, side_ - 1.0));
        };
        const auto [min, max] = bounds_;
        for (std::size_t y = along(area.min.y, min.y, max.y); y <= along(area.max.y, min.y, max.y); ++y)
            for (std::size_t x = along(area.min.x, min.x, max.x); x <= along(area.max.x, min.x, max.x); ++x)
                visit(y * side_ + x);
    }

    std::vector<Ring> rings_;
    Box bounds_;
    int side_ = 1; ///< `bounds_` is divided into this many buckets each way.
    std::vector<std::vector<std::uint32_t>> buckets_;
};

} // namespace cellbake::loader
