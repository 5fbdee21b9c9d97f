#pragma once

#include "bake/stage.hpp"

namespace cellbake {

/// The cell PNGs, and the images of repeating planes.
class PictureStage {
public:
    explicit PictureStage(const StageContext& context);

    /// The slices that will be composed.
    std::vector<const Slice*> slices() const;

    void addTasks(std::vector<Task>& tasks, const Lifter& lifter);

private:
    std::string nameOf(const Slice& slice) const;
    void write(const std::vector<const Slice*>& alike, const Lifter& lifter);

    const StageContext& context_;
    /// Slices that look alike are composed and encoded once.
    std::vector<std::vector<const Slice*>> stale_;
    std::vector<std::pair<std::size_t, Hash>> staleRepeating_;
    std::mutex blankMutex_;
};

} // namespace cellbake
