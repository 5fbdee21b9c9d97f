#pragma once

#include <stdexcept>
#include <string>

namespace cellbake {

/// A fault in the user's input or surroundings. `what()` reads "file:line: message".
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& text) : Error({}, 0, text) {}
    Error(const std::string& fileName, const std::string& text) : Error(fileName, 0, text) {}

    Error(const std::string& fileName, int lineNumber, const std::string& text)
        : std::runtime_error(place(fileName, lineNumber) + text), file(fileName), line(lineNumber),
          message(text) {}

    std::string file; ///< Empty when no file is to blame.
    int line;         ///< 0 when unknown.
    std::string message;

private:
    static std::string place(const std::string& fileName, int lineNumber) {
        if (fileName.empty())
            return {};
        return (lineNumber > 0 ? fileName + ':' + std::to_string(lineNumber) : fileName) + ": ";
    }
};

/// The exception being handled, as an Error.
Error currentError();

} // namespace cellbake
