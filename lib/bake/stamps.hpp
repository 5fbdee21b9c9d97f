// The pixels of each distinct picture, with its colours and opacity worked out once.
#pragma once

#include "image/palette.hpp"
#include "scene/scene.hpp"

namespace cellbake {

class Stamp {
public:
    Stamp() = default;
    explicit Stamp(Image image);

    Size size;
    Rect visible;     ///< Holds all pixels that are not transparent.
    Rect translucent; ///< Holds all pixels that are neither transparent nor opaque.
    bool isOpaque = false;
    int firstOpaque = 0; ///< In the palette of `indexed`, whose opaque colours come last.
    /// Null when there are more than 256 colours.
    const IndexedImage* indexed() const { return indexed_ ? &*indexed_ : nullptr; }

    /// `width` pixels of a row, from `at`. They may be made in `scratch`.
    const Pixel* pixels(Point at, int width, Buffer<Pixel>& scratch) const;

    /// `area` may reach past the stamp, whose edges then go on, or wrap round.
    Image copy(const Rect& area, bool wrapsX = false, bool wrapsY = false) const;

private:
    std::optional<IndexedImage> indexed_;
    Image image_;
};

/// By picture. Only the pictures of the looks that were asked for are there.
class Stamps {
public:
    explicit Stamps(const Art& art) : art_(art), stamps_(art.pictures.size()), wanted_(art.looks.size()) {}

    void want(std::uint32_t look) { wanted_[look] = true; }
    /// Decodes the images that the wanted looks need. Throws when one is damaged.
    void make(Workers& workers);

    const Stamp& operator[](std::uint32_t picture) const { return stamps_[picture]; }
    const Stamp& stillOf(std::uint32_t look) const {
        return stamps_[art_.looks[look].frames.front().picture];
    }

private:
    const Art& art_;
    std::vector<Stamp> stamps_;
    std::vector<bool> wanted_;
};

} // namespace cellbake
