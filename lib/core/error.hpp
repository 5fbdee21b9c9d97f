#pragma once

#include <stdexcept>
#include <string>

namespace cellbake {

/// A fault in the user's input or surroundings. `what()` reads "file:line: message".
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& text);
    Error(const std::string& fileName, const std::string& text);
    Error(const std::string& fileName, int lineNumber, const std::string& text);

    std::string file; ///< Empty when no file is to blame.
    int line;         ///< 0 when unknown.
    std::string message;
};

/// The exception being handled, as an Error.
Error currentError();

} // namespace cellbake
