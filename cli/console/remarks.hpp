#pragma once

#include "console/console.hpp"
#include "project/jobs.hpp"

namespace cellbake::cli {

/// What a run has to say that belongs to no one map. Each is printed at once, and kept for --json.
class Remarks {
public:
    explicit Remarks(Console& console) : console_(console) {}

    void error(const Error& error) { console_.error(errors_.emplace_back(error)); }
    void note(const std::string& text) { console_.note(notes_.emplace_back(text)); }

    /// Notes the files that a search passed over. Those that cellbake.toml excludes are listed only by
    /// --json.
    void tellLeftOut(const SearchLog& log);

    const std::vector<Error>& errors() const { return errors_; }
    const std::vector<std::string>& notes() const { return notes_; }
    const std::map<Path, std::string>& leftOut() const { return leftOut_; }

private:
    Console& console_;
    std::vector<Error> errors_;
    std::vector<std::string> notes_;
    std::map<Path, std::string> leftOut_;
};

/// Plans the jobs, and tells the user what was left out.
Jobs planJobs(const Setup& setup, Workers& workers, Remarks& remarks);

} // namespace cellbake::cli
