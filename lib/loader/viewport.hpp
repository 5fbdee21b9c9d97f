// What one camera shows, at any zoom. Memory and the work in a frame follow the screen.
#pragma once

#include "loader/draw_list.hpp"
#include "loader/streamer.hpp"

namespace cellbake::loader {

/// How many of the map's pixels a pixel of the images stands for, in a view that has `scale` screen pixels
/// for each: 1 from a scale of 0.5 up, and else the power of two that is nearest to 1 / `scale`.
int reductionFor(double scale);

/// Whether to finish all that is blurred or out of date, or to spend about 2 ms on that.
enum class Wait { no, yes };

/// It wakes nothing, and so a second one is a minimap. The streamer must outlive it.
class Viewport {
public:
    explicit Viewport(const Streamer& streamer);
    Viewport(Viewport&&) noexcept;
    ~Viewport();

    /// At full size and with the cells of the view awake, this is `drawList`. Otherwise the list has reduced
    /// pictures, with the sprites and animations flattened in. What has nothing to stand in for it is made at
    /// once, so there is never a hole. Throws an Error for a damaged file, one in each call.
    DrawList draw(const Box& view, double scale, std::int64_t time, Wait wait = Wait::no);

private:
    class Patches;

    const Streamer& streamer_;
    std::unique_ptr<Patches> patches_; ///< Null while the view is at full size.
};

} // namespace cellbake::loader
