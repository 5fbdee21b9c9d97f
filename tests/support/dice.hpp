#pragma once

#include "core/space.hpp"

#include <random>

namespace cellbake {

/// Seeded, and the same with every standard library, which the distributions of <random> are not.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    std::uint32_t bits() { return std::uint32_t(engine_()); }
    int whole(int least, int most) { return least + int(bits() % std::uint32_t(most - least + 1)); }
    double between(double least, double most) { return least + (most - least) * (bits() / 4294967296.0); }
    Vec2 within(const Box& box) { return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)}; }
    Vec2 direction() { return Affine::turn(between(0, 360)).xAxis; }

private:
    std::mt19937 engine_;
};

} // namespace cellbake
