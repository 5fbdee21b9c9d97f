// All output. Only errors go to stderr, because Tiled shows every byte of it as an error.
#pragma once

#include "core/error.hpp"

#include <chrono>
#include <mutex>
#include <optional>
#include <string_view>

namespace cellbake::cli {

/// Safe to use from any thread. Names from users' files never break a line or steer a terminal or a CI
/// runner.
class Console {
public:
    /// With `json`, stdout carries nothing but `printJson`.
    explicit Console(bool json = false);
    ~Console();

    /// Set by --local-text, for all that the process then prints.
    static inline bool printsLocalText = false;

    void say(std::string_view line);
    void note(std::string_view text);
    void error(const Error& error);
    /// Under GitHub Actions, marks the error's file. Elsewhere it does nothing.
    void annotate(const Error& error);
    void printJson(std::string_view text);

    /// The line that the user types. Nothing at the end of the input.
    std::optional<std::string> ask(std::string_view question);
    bool canAsk() const;

    /// Draws a bar on a terminal, and nothing elsewhere.
    void progress(double share);

private:
    void print(std::FILE* stream, std::string_view line);
    void eraseBar();

    bool json_, isTerminal_, isGithub_;
    std::mutex mutex_;
    bool showsBar_ = false;
    std::chrono::steady_clock::time_point lastBar_;
};

} // namespace cellbake::cli
