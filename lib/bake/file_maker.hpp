// Paints and encodes the files that a plan asks for. It knows nothing of where they go.
#pragma once

#include "bake/object_cells.hpp"
#include "bake/work_plan.hpp"
#include "compose/lifting.hpp"

namespace cellbake {

/// Takes each finished file, from any thread. `madeFrom` is an image's fingerprint, and 0 for other files.
using FileTaker = std::function<void(const std::string& name, std::string_view bytes, Hash madeFrom)>;

/// Called from any thread with the share of the work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

/// All that the files are made from. Getting it is the last step that bad input can fail.
struct Ingredients {
    Bitmaps bitmaps;
    std::unique_ptr<const ObjectCells> objects; ///< Null unless the plan makes the .objXml files.
};

/// Decodes the images, and meanwhile merges and cuts the outlines.
Ingredients prepareIngredients(const Scene& scene, const WorkPlan& plan, Workers& workers);

class FileMaker {
public:
    FileMaker(const Slices& slices, const WorkPlan& plan, const Ingredients& ingredients, Workers& workers);

    const Bitmaps& bitmaps() const { return bitmaps_; }
    const Lifter& lifter() const { return lifter_; }

    /// Nothing when the picture turns out transparent.
    std::optional<std::string> encodePicture(const Slice& slice) const;
    /// Gives the fingerprints of the pictures that turned out transparent, and so have no file.
    std::set<Hash> makePictures(const FileTaker& take, const Progress& progress) const;
    /// The plan cannot know which atlases there will be, so `isKept` is asked whether each can stay as it is.
    void makeAllButPictures(const FileTaker& take, const std::function<bool(const Atlas&)>& isKept) const;

private:
    void makeRepeatingImages(const FileTaker& take) const;
    void makeAnimations(const FileTaker& take, const std::function<bool(const Atlas&)>& isKept) const;
    void makeObjects(const FileTaker& take) const;
    void makeLiveLayers(const FileTaker& take) const;
    void makeAtlases(const std::vector<Atlas>& atlases, const FileTaker& take) const;

    const Scene& scene_;
    const Slices& slices_;
    const WorkPlan& plan_;
    const Bitmaps& bitmaps_;
    const ObjectCells* objects_;
    Workers& workers_;
    Lifter lifter_;
};

} // namespace cellbake
