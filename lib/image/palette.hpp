#pragma once

#include "image/image.hpp"

#include <array>
#include <optional>
#include <vector>

namespace cellbake {

/// Up to 256 colours, numbered in the order in which they are first asked for.
class Palette {
public:
    static constexpr int full = -1;

    Palette() { slots_.fill(full); }

    /// Adds the colour when it is new. Gives `full` when there is no room for it.
    int indexOf(Pixel colour) {
        for (std::size_t slot = colour * 0x9E3779B1U >> (32 - slotBits);; slot = (slot + 1) % slots_.size()) {
            if (slots_[slot] == full) {
                if (count_ == colours_.size())
                    return full;
                colours_[count_] = colour;
                return slots_[slot] = std::int16_t(count_++);
            }
            if (colours_[slots_[slot]] == colour)
                return slots_[slot];
        }
    }

    /// Adds them all, or none when they do not all fit.
    bool addAll(const std::vector<Pixel>& colours);

    Pixel operator[](std::size_t index) const { return colours_[index]; }
    std::vector<Pixel> colours() const { return {colours_.begin(), colours_.begin() + count_}; }

private:
    static constexpr int slotBits = 10;
    std::array<std::int16_t, 1 << slotBits> slots_{};
    std::array<Pixel, 256> colours_{};
    std::size_t count_ = 0;
};

struct IndexedImage {
    Raster<std::uint8_t> indices;
    std::vector<Pixel> colours;
};

/// Nothing when the image has more than 256 colours.
std::optional<IndexedImage> indexColours(const Image& image);

} // namespace cellbake
