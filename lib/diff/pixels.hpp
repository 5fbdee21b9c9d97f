// Where two lists of pictures and animations differ, at any time.
#pragma once

#include "compare/difference.hpp"
#include "compare/reels.hpp"
#include "loader/loaded_cell.hpp"

#include <mutex>

namespace cellbake::diff {

using namespace compare;

Hash hashOf(const Image& image, const Rect& part);

/// One animation, however many cells hold it. Threads may share one.
class Clip {
public:
    Clip(loader::LoadedAnimation animation, int bleed);

    Size size() const { return animation_.size; }
    /// Of its pixels and timing, wherever they are stored.
    Hash content() const { return content_; }
    /// Costly, and so made only for a clip that has to be looked into.
    const Reel& reel() const;

private:
    loader::LoadedAnimation animation_;
    int bleed_;
    Hash content_;
    mutable std::once_flag isMade_;
    mutable Reel reel_;
};

struct PlacedClip {
    const Clip* clip;
    Point at;

    Rect rect() const { return Rect::at(at, clip->size()); }
    bool operator==(const PlacedClip& other) const {
        return at == other.at && clip->content() == other.clip->content();
    }
};

/// In draw order.
using Clips = std::vector<PlacedClip>;

Rect boundsOf(const Clips& clips);
void appendReels(Reels& reels, const Clips& clips, Point shift = {});

/// Keeps the clips of one baked map. Threads may share one.
class ClipStore {
public:
    explicit ClipStore(int bleed) : bleed_(bleed) {}

    Clips place(const std::vector<loader::LoadedAnimation>& animations);

private:
    int bleed_;
    std::mutex mutex_;
    std::map<Hash, Clip> clips_;
};

/// Gathers the pixels that differ. Threads may share one.
class ChangedPixels {
public:
    /// Returns whether any pixel of `area` differs.
    bool compare(const Rect& area, const Reels& before, const Reels& after, BlendMode mode);

    /// They do not depend on how the pixels were divided among the calls of `compare`.
    std::vector<PixelArea> areas(const std::string& plane, const Switches& switches) const;

private:
    struct Patch {
        Rect rect;
        std::int64_t pixels = 0;
        std::optional<std::int64_t> time{};

        void add(const Patch& other);
    };

    std::mutex mutex_;
    std::vector<Patch> patches_;
};

} // namespace cellbake::diff
