// Everything that standard C++ cannot do. Only os.cpp and os_reader.cpp call the operating system.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace cellbake::os {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// Unbuffered, since files are read and written whole. Null on failure, with `errno` set.
File openFile(const std::filesystem::path& path, const char* mode);

/// A stream for `seekg`, `tellg` and `read`. While it is open, the file may still be replaced, which
/// `std::ifstream` forbids on Windows. If the file cannot be opened, the stream has failed and `errno` is
/// set. This is the loader's one call here, so it is apart in os_reader.cpp.
std::unique_ptr<std::istream> openReplaceable(const std::filesystem::path& path);

/// Puts a file in the place of another. On Windows, a program that has that one open may forbid it, which
/// after two seconds gives `device_or_resource_busy`.
std::error_code renameOver(const std::filesystem::path& from, const std::filesystem::path& to);

/// Removes a file or an empty folder, if it is there. On Windows it waits up to two seconds for other
/// programs to close it, so that the name is free.
std::error_code remove(const std::filesystem::path& path);

/// Differs after every save, replacement or removal of a file, and for a folder when a name in it comes or
/// goes. All zeros for what does not exist.
using FileVersion = std::array<std::int64_t, 4>;
FileVersion versionOf(const std::filesystem::path& path);

/// Readies the process for a command-line run, and gives its arguments in UTF-8, without the program.
std::vector<std::string> startProgram(int argc, char** argv);

/// How a program that was started from the desktop can start this one, in UTF-8: by its bare name if the
/// desktop's PATH finds it, else by its path.
std::string programPath(const char* argv0);

/// UTF-8 as other programs of this system read text: on Windows in its code page, and elsewhere unchanged.
std::string localText(std::string_view text);

bool outputIsTerminal();
bool inputIsTerminal();

/// Asks for large pages under a block of several MiB, where first touching small ones would cost more than
/// using them.
void preferLargePages(void* block, std::size_t size);

/// The cores that this process may use.
int availableCores();

/// Waits for sole use of a folder or a file. It leaves no file behind, and ends with the process.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    /// False when the folder was removed, or replaced, during the wait.
    bool holds(const std::filesystem::path& folder) const;

private:
    std::intptr_t handle_;
    std::string name_; ///< On Windows the lock is a named mutex, so it also guards what does not exist yet.
};

} // namespace cellbake::os
