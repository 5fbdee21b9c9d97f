// One run of `build`, or with --watch, many. A later run bakes only the maps that need it.
#pragma once

#include "project/dependencies.hpp"
#include "project/name_guard.hpp"

namespace cellbake {

/// A run calls `plan`, and if that gives jobs, the four steps after it in order.
class Builder {
public:
    explicit Builder(Request request) : setup_(std::move(request)) {}

    /// Nothing when a later run finds everything as it was. Otherwise it first calls `tellLeftOut`, even if
    /// it then throws.
    std::optional<Jobs> plan(Workers& workers, const std::function<void(const SearchLog&)>& tellLeftOut);
    /// Both functions are called from any thread.
    std::vector<Outcome> bakeWhatIsDue(const Jobs& jobs, Workers& workers,
                                       const std::function<void(const Outcome&)>& onBaked,
                                       const std::function<void(double)>& showShare);
    /// The notes that belong to no one map: output that is left over, and options that match nothing.
    Texts notesAbout(const Jobs& jobs, const std::vector<Outcome>& outcomes) const;
    /// Writes the depfile and the stamp, and gives notes. Call it only when every map was baked.
    Texts tellBuildSystem() const;
    void endRun(bool hadError) { hadError_ = hadError; }

    const Settings& settings() const { return setup_.settings; }
    const SearchLog& search() const { return search_; }
    /// What the last run baked to.
    const std::vector<Path>& lastOutputs() const { return lastOutputs_; }

    /// The files and folders whose change may call for another run.
    std::set<Path> watched() const;
    /// Marks the maps that the changes outdate, and says whether another run is needed.
    bool takeChanges(const std::set<Path>& changed);

private:
    struct LastBake {
        Path input;
        bool hasFailed;
        Dependencies dependencies;
        bool isRefused; ///< For a clash of names.
        bool isOutdated = false;
    };

    bool hasNews(const Jobs& jobs) const;
    bool isUpToDate(const BakeJob& job) const;
    std::set<Path> filesRead() const;
    void checkSideFiles() const;

    Setup setup_;
    std::optional<Path> config_;
    SearchLog search_;
    std::map<Path, NameClash> clashes_;
    std::map<Path, LastBake> baked_; ///< By output.
    std::vector<Path> lastOutputs_;
    bool hasRun_ = false;
    /// Whether the last run had an error that belongs to no one map.
    bool hadError_ = false;
    std::map<Path, std::string> toldLeftOut_;
};

} // namespace cellbake
