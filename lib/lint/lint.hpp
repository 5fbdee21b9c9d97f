// Tells a designer what is wrong with the maps of a project.
#pragma once

#include "core/file_tree.hpp"
#include "core/workers.hpp"
#include "format/options.hpp"
#include "geometry/trapezoids.hpp"
#include "lint/findings.hpp"
#include "scene/source_images.hpp"

namespace cellbake::lint {

/// One map or world.
struct Job {
    Path input;
    std::string name; ///< Of its place in the output.
    BakeOptions bakeOptions;
    Options options;
    /// If not, doors may lead to it and `odd-tile` learns from it, but it has no findings.
    bool isLinted = true;
};

struct Project {
    std::vector<Job> jobs;
    /// Whether these are all its maps. If not, a door may also lead to any map file that exists.
    bool isClosed = true;
    bool isForPictures = false;
};

struct Report {
    Findings findings; ///< By file and line, without those that are turned off or accepted.
    std::exception_ptr error;
    bool hasWalls = false, hasStart = false, isWalked = false;
    std::set<std::string> matchedReach;             ///< The globs of `reach` that name something here.
    std::map<std::string, std::string> unknownMaps; ///< The names that dangle, by the door's whole value.
    std::vector<Trapezoid> reached;                 ///< Where the body's centre can get. Only for pictures.
};

/// One report for each job, in their order.
std::vector<Report> lint(Project project, Workers& workers);

struct PictureRequest {
    std::optional<Rect> rect;
    std::optional<double> scale;
};

/// The map with its walls and entities, what is reached shaded, each finding ringed, and the path of each
/// escape.
Image drawPicture(const Job& job, const Report& report, const PictureRequest& request, InputFiles& files,
                  SourceImages& images, Workers& workers);

} // namespace cellbake::lint
