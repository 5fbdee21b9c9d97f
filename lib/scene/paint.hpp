// Turns a scene's cutouts into pixels.
#pragma once

#include "core/workers.hpp"
#include "scene/scene.hpp"

#include <unordered_map>

namespace cellbake {

/// Calls `use` with each of the `wanted` cutouts and its pixels, in parallel. Each image is decoded once,
/// and let go when its cutouts are done. Transparent pixels are all zero.
void paintCutouts(const Art& art, const std::vector<std::uint32_t>& wanted, Workers& workers,
                  const std::function<void(std::uint32_t, Image)>& use);

/// The pixels of every cutout, by its index.
std::vector<Image> paintAllCutouts(const Art& art, Workers& workers);

/// Where looks show a pixel, in any of their frames. An image is decoded only once a look of it is asked
/// about, which most maps never need.
class Silhouettes {
public:
    Silhouettes(const Art& art, Workers& workers) : art_(art), workers_(workers) {}

    /// Whether two sprites show a pixel at the same place.
    bool overlap(const Sprite& a, const Sprite& b);
    /// Whether the picture of a look runs on into that of one of the same size, which lies one `step` of
    /// that size further along an axis.
    bool runsInto(std::uint32_t look, std::uint32_t next, Point step) {
        const Size size = art_.looks[look].size;
        return overlap({{}, look}, {{step.x * (size.width - 1), step.y * (size.height - 1)}, next});
    }

private:
    using Mask = Raster<std::uint8_t>;

    const Mask& ofLook(std::uint32_t look);
    const Mask& ofCutout(std::uint32_t cutout);

    const Art& art_;
    Workers& workers_;
    std::unordered_map<Hash, std::vector<std::uint32_t>> cutoutsOfImage_;
    std::vector<Mask> cutouts_;
    std::unordered_map<std::uint32_t, Mask> animated_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, Point>, bool> answers_;
};

} // namespace cellbake
