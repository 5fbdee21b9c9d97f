// A square of the reduced sheets that share one parallax.
#pragma once

#include "loader/area_painter.hpp"

namespace cellbake::loader {

struct PatchKey {
    static constexpr int side = 256;
    /// With more, the corners of a patch would not fit an int.
    static constexpr int mostReduction = 1 << 19;

    int band = 0, reduction = 2;
    Cell cell;

    auto operator<=>(const PatchKey&) const = default;
    /// In reduced pixels.
    Rect pixels() const { return Grid{{side, side}}.rectOf(cell); }
    PatchKey coarser() const { return {band, reduction * 2, {cell.column >> 1, cell.row >> 1}}; }
};

class Patch {
public:
    /// Repeats the edge round each image, for an engine's filter to sample.
    static constexpr int rim = 1;

    struct Picture {
        ImagePtr image;
        Rect filled; ///< The part of the image that is worth drawing.
    };

    /// Starts from what the finer and coarser of the `others` show there, which takes no reading.
    Patch(PatchKey key, const std::map<PatchKey, Patch>& others);

    const std::map<Sheet, Picture>& pictures() const { return pictures_; }
    /// Whether all of it can be shown, though perhaps blurred or out of date.
    bool isWhole() const { return isWhole_; }
    bool isDone() const { return stale_.empty() && !painting_; }

    /// `area` is in the map's pixels.
    void markStale(const Box& area);
    void markSwitched(int switchIndex);
    /// Does a small part of what is left. It must not be done.
    void paintStep(AreaPainter& painter);

private:
    using Drafts = std::map<Sheet, Image>;

    Image& draftOf(Drafts& drafts, const Sheet& sheet) const;
    Point inImage(Point pixel) const { return pixel - key_.pixels().corner() + Point{rim, rim}; }
    void enlarge(const Patch& coarser, Drafts& drafts);
    void halve(const Patch& finer, Drafts& drafts);
    void replace(Drafts& drafts, const Rect& pixels, const std::map<Sheet, Averages>& sheets) const;
    /// Makes the drafts the patch's pictures.
    void keep(Drafts& drafts);
    void addStale(const Rect& pixels);

    PatchKey key_;
    std::map<Sheet, Picture> pictures_;
    bool isWhole_ = false;
    std::vector<Rect> stale_; ///< Reduced pixels that are still to be painted.
    std::optional<Painting> painting_;
    std::set<int> switches_; ///< The separate layers that have a part in it.
};

} // namespace cellbake::loader
