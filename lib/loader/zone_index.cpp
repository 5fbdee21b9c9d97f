#include "loader/zone_index.hpp"

namespace cellbake::loader {

ZoneIndex::ZoneIndex(const std::vector<Zone>& zones) {
    for (std::uint32_t zone = 0; zone < zones.size(); ++zone)
        for (std::uint32_t ring = 0; ring < zones[zone].rings.size(); ++ring)
            bounds_.add(rings_.emplace_back(Ring{Box::around(zones[zone].rings[ring]), zone, ring}).bounds);
    side_ = std::clamp(int(std::sqrt(double(rings_.size()))) / 2, 1, 16);
    buckets_.resize(std::size_t(side_) * side_);
    for (std::uint32_t ring = 0; ring < rings_.size(); ++ring)
        forEachBucket(rings_[ring].bounds, [&](std::size_t bucket) { buckets_[bucket].push_back(ring); });
}

} // namespace cellbake::loader
