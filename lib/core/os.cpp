#include "core/os.hpp"

#include "core/buffer.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/unicode.hpp"

#include <algorithm>
#include <thread>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <io.h>
#include <shellapi.h>
#else
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cellbake::os {

File openFile(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
    File file(_wfopen(path.c_str(), Path(mode).c_str()));
#else
    File file(std::fopen(path.c_str(), mode));
#endif
    if (file)
        std::setvbuf(file.get(), nullptr, _IONBF, 0);
    return file;
}

void preferLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t largePage = 2 << 20;
    if (std::align(largePage, largePage, block, size))
        madvise(block, size / largePage * largePage, MADV_HUGEPAGE);
#endif
}

int availableCores() {
#ifdef __linux__
    // A container is often given fewer cores than its machine has.
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return std::max(1, int(std::thread::hardware_concurrency()));
}

#ifdef _WIN32

FileVersion versionOf(const std::filesystem::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA file;
    if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file))
        return {};
    const auto joined = [](DWORD high, DWORD low) { return std::int64_t(high) << 32 | low; };
    return {joined(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime),
            joined(file.ftCreationTime.dwHighDateTime, file.ftCreationTime.dwLowDateTime),
            joined(file.nFileSizeHigh, file.nFileSizeLow), file.dwFileAttributes};
}

std::vector<std::string> startProgram(int, char**) {
    SetConsoleOutputCP(CP_UTF8);
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        const std::u8string word = Path(words[i]).u8string();
        arguments.emplace_back(word.begin(), word.end());
    }
    LocalFree(words);
    return arguments;
}

std::string programPath(const char*) {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), DWORD(path.size())));
    return utf8(path);
}

bool outputIsTerminal() {
    return _isatty(_fileno(stdout)) != 0;
}

FolderLock::FolderLock(const std::filesystem::path& folder) {
    const Hash key = hashBytes(folded(utf8(std::filesystem::weakly_canonical(folder))));
    HANDLE mutex = CreateMutexA(nullptr, FALSE, ("Global\\cellbake-" + hashText(key)).c_str());
    WaitForSingleObject(mutex, INFINITE);
    handle_ = reinterpret_cast<std::intptr_t>(mutex);
}

bool FolderLock::holds(const std::filesystem::path& folder) const {
    return std::filesystem::exists(folder);
}

FolderLock::~FolderLock() {
    ReleaseMutex(reinterpret_cast<HANDLE>(handle_));
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

#else

FileVersion versionOf(const std::filesystem::path& path) {
    struct stat file {};
    if (stat(path.c_str(), &file) != 0)
        return {};
        // Unlike the time of modification, this one moves also under `cp -p`, `mv` and `chmod`.
#ifdef __APPLE__
    const timespec changed = file.st_ctimespec;
#else
    const timespec changed = file.st_ctim;
#endif
    return {changed.tv_sec, changed.tv_nsec, file.st_size, std::int64_t(file.st_ino)};
}

namespace {

/// Grows the heap once, untouched, so that the small blocks of a run lie on large pages. docs/architecture.md
/// has the gain. Where address space is rationed, the heap is left alone.
void prepareHeap() {
#ifdef __GLIBC__
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY)
            return;
    constexpr std::size_t room = 30 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    if (void* block = std::malloc(room)) {
        preferLargePages(block, room);
        std::free(block);
    }
#endif
}

} // namespace

std::vector<std::string> startProgram(int argc, char** argv) {
    // A file-size limit or a closed pipe then fails one write, and does not kill us in the middle of a bake.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    // If a standard stream is closed, the next file opened would take its place, and get what we print.
    for (int stream = 0; stream <= STDERR_FILENO; ++stream)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    onLargeBuffer = preferLargePages;
    prepareHeap();
    return {argv + std::min(argc, 1), argv + argc};
}

std::string programPath(const char* argv0) {
    return Path(argv0).has_parent_path() ? utf8(absolutePath(argv0)) : argv0;
}

bool outputIsTerminal() {
    return isatty(STDOUT_FILENO) != 0;
}

// Where a file system has no locks the build goes on: the manifest's hashes still expose a clash.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (handle_ < 0)
        handle_ = -errno;
    while (flock(int(handle_), LOCK_EX) != 0 && errno == EINTR) {
    }
}

bool FolderLock::holds(const std::filesystem::path& folder) const {
    struct stat locked {
    }, present{};
    if (stat(folder.c_str(), &present) != 0)
        return false;
    if (fstat(int(handle_), &locked) != 0)
        return handle_ != -ENOENT; // It could not be opened, which the first read will report.
    return locked.st_dev == present.st_dev && locked.st_ino == present.st_ino;
}

FolderLock::~FolderLock() {
    close(int(handle_));
}

#endif

} // namespace cellbake::os
