#include "console/console.hpp"

#include "core/os.hpp"
#include "core/paths.hpp"
#include "core/unicode.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <utility>

namespace cellbake::cli {
namespace {

constexpr int barWidth = 30;

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// As the runner unescapes a workflow command.
std::string percentEscaped(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text)
        escaped +=
            special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", int(c));
    return escaped;
}

} // namespace

Console::Console(bool json)
    : json_(json), isTerminal_(os::outputIsTerminal()), isGithub_(environment("GITHUB_ACTIONS") == "true") {}

Console::~Console() {
    eraseBar();
}

void Console::eraseBar() {
    if (std::exchange(showsBar_, false))
        std::fprintf(stdout, "\r%*s\r", barWidth + 7, "");
    std::fflush(stdout);
}

void Console::print(std::FILE* stream, std::string_view line) {
    const std::string safe = printsLocalText ? os::localText(printable(line)) : printable(line);
    const std::lock_guard lock(mutex_);
    eraseBar();
    std::fprintf(stream, "%s\n", safe.c_str());
    std::fflush(stream);
}

void Console::say(std::string_view line) {
    if (!json_)
        print(stdout, line);
}

void Console::note(std::string_view text) {
    say(fmt::format("note: {}", text));
}

void Console::annotate(const Error& error) {
    if (!isGithub_)
        return;
    std::string place;
    if (!error.file.empty()) {
        const Path file = pathFromUtf8(error.file), workspace = pathFromUtf8(environment("GITHUB_WORKSPACE"));
        place =
            " file=" +
            percentEscaped(isWithin(file, workspace) ? relativeName(file, workspace) : error.file, "%\r\n:,");
        place += error.line > 0 ? fmt::format(",line={}", error.line) : "";
    }
    print(json_ ? stderr : stdout,
          fmt::format("::error{}::{}", place, percentEscaped(error.message, "%\r\n")));
}

void Console::error(const Error& error) {
    print(stderr, fmt::format("error: {}", error.what()));
    annotate(error);
}

void Console::printJson(std::string_view text) {
    const std::lock_guard lock(mutex_);
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fputc('\n', stdout);
    std::fflush(stdout);
}

bool Console::canAsk() const {
    return isTerminal_ && os::inputIsTerminal();
}

std::optional<std::string> Console::ask(std::string_view question) {
    say(question);
    std::array<char, 256> line{};
    if (!std::fgets(line.data(), int(line.size()), stdin))
        return std::nullopt;
    return line.data();
}

void Console::progress(double share) {
    if (json_ || !isTerminal_)
        return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (showsBar_ && now - lastBar_ < std::chrono::milliseconds(50))
        return;
    lastBar_ = now;
    showsBar_ = true;
    std::fputs(fmt::format("\r[{:<{}}] {:3}%", std::string(std::size_t(share * barWidth), '#'), barWidth,
                           int(share * 100))
                   .c_str(),
               stdout);
    std::fflush(stdout);
}

} // namespace cellbake::cli
