#pragma once

#include "bake/atlases.hpp"
#include "bake/stage.hpp"

namespace cellbake {

/// The .anim files and their atlases. All cells share the atlases, so the stage is kept or made again whole.
class AnimationStage {
public:
    explicit AnimationStage(const StageContext& context);

    /// The slices that will be written.
    const std::vector<const Slice*>& slices() const { return slices_; }

    void addTasks(std::vector<Task>& tasks, const Lifter& lifter);

private:
    /// One `an` element.
    struct Group {
        LookPart part;
        std::vector<Point> places;
    };

    std::vector<Group> groupsOf(const Slice& slice, const Lifter& lifter) const;
    void write(std::size_t index) const;

    const StageContext& context_;
    std::vector<const Slice*> slices_;
    std::vector<std::vector<Group>> groups_;
    std::optional<Atlases> atlases_;
};

} // namespace cellbake
