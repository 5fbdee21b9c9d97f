#include "core/os.hpp"

#include "core/buffer.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <thread>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <corecrt_startup.h>
#include <fcntl.h>
#include <io.h>
#include <winternl.h>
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

// Windows has these for every program, but only its driver kit declares them all.
extern "C" BOOL NTAPI RtlDosPathNameToNtPathName_U(PCWSTR, UNICODE_STRING*, PCWSTR*, void*);
extern "C" NTSTATUS NTAPI NtQueryFullAttributesFile(OBJECT_ATTRIBUTES*, void*);

namespace {

constexpr auto deletePending = NTSTATUS(0xC0000056), nameInvalid = NTSTATUS(0xC0000033);

std::error_code lastError() {
    return {int(GetLastError()), std::system_category()};
}

/// A virus scanner, the search index, a game or another run may have a file open for a moment. This gives
/// them two seconds, and says whether that was enough.
template <class Condition>
bool waitUntil(Condition isMet) {
    for (int triesLeft = 100; !isMet(); --triesLeft) {
        if (triesLeft == 0)
            return false;
        Sleep(20);
    }
    return true;
}

/// Laid out as FILE_NETWORK_OPEN_INFORMATION.
struct FileFacts {
    std::int64_t created, accessed, written, changed, allocated, size;
    ULONG attributes;
};

/// Negative on failure. This is the call under GetFileAttributesEx, which drops the time of change. It opens
/// no file, since an editor could not save over one in that moment.
NTSTATUS describe(const Path& path, FileFacts& file) {
    UNICODE_STRING name;
    // MinGW declares a BOOL, but only the low byte is set.
    if (!BOOLEAN(RtlDosPathNameToNtPathName_U(path.c_str(), &name, nullptr, nullptr)))
        return nameInvalid;
    OBJECT_ATTRIBUTES object{};
    InitializeObjectAttributes(&object, &name, OBJ_CASE_INSENSITIVE, nullptr, nullptr);
    const NTSTATUS status = NtQueryFullAttributesFile(&object, &file);
    RtlFreeUnicodeString(&name);
    return status;
}

/// The same for every spelling of a folder, unless that comes or goes during the call.
std::string mutexName(const Path& folder) {
    std::error_code fault;
    const Path real = weakly_canonical(absolutePath(folder), fault);
    return "Global\\cellbake-" + hashText(hashBytes(folded(utf8(absolutePath(fault ? folder : real)))));
}

/// A file that is open cannot be replaced. But if its reader allows deletion, it can be moved out of the way.
bool replaceOpenFile(const Path& from, const Path& to) {
    const Path aside = to.parent_path() / fmt::format(".cellbake-{:08x}.tmp", std::random_device()());
    if (!MoveFileW(to.c_str(), aside.c_str()))
        return false;
    if (!MoveFileW(from.c_str(), to.c_str())) {
        MoveFileW(aside.c_str(), to.c_str());
        return false;
    }
    DeleteFileW(aside.c_str());
    return true;
}

/// Paths stop at 260 characters unless the user has changed the registry. This flag of the process lifts that
/// limit. Microsoft does not document it, but Go's runtime sets it in every program.
void allowLongPaths() {
    constexpr int flagsOffset = 3, isLongPathAware = 0x80;
    reinterpret_cast<BYTE*>(NtCurrentTeb()->ProcessEnvironmentBlock)[flagsOffset] |= isLongPathAware;
}

} // namespace

std::error_code renameOver(const Path& from, const Path& to) {
    std::error_code fault;
    const bool isSettled = waitUntil([&] {
        fault = MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) ? std::error_code()
                                                                                 : lastError();
        if (fault.value() != ERROR_ACCESS_DENIED && fault.value() != ERROR_SHARING_VIOLATION)
            return true;
        const DWORD attributes = GetFileAttributesW(to.c_str());
        if (attributes != INVALID_FILE_ATTRIBUTES &&
            (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) != 0)
            return true;
        fault.clear();
        return replaceOpenFile(from, to);
    });
    return isSettled ? fault : std::make_error_code(std::errc::device_or_resource_busy);
}

// The name of what is deleted stays until the last program closes it. Until then it cannot be used again, and
// its folder is not empty. Another run needs only to be looking at it.
std::error_code remove(const Path& path) {
    FileFacts before{}, after{};
    describe(path, before);
    const auto removeIt =
        (before.attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? RemoveDirectoryW : DeleteFileW;
    std::error_code fault;
    waitUntil([&] {
        fault = removeIt(path.c_str()) ? std::error_code() : lastError();
        return fault.value() != ERROR_SHARING_VIOLATION;
    });
    if (fault)
        return fault == std::errc::no_such_file_or_directory ? std::error_code() : fault;
    // Wine shows such a thing as if nothing had happened.
    waitUntil([&] {
        const NTSTATUS status = describe(path, after);
        return status != deletePending && (status < 0 || after.changed != before.changed);
    });
    return {};
}

FileVersion versionOf(const std::filesystem::path& path) {
    FileFacts file{};
    if (describe(path, file) < 0)
        return {};
    if (std::error_code ignored;
        (file.attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && describe(canonical(path, ignored), file) < 0)
        return {};
    // The time of change moves also when a copy keeps the time of writing. FAT has only the other two.
    return {file.changed, file.written, file.created, file.size};
}

std::vector<std::string> startProgram(int, char**) {
    allowLongPaths();
    // The code page belongs to the console, which outlives us.
    static const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(codePage); });
    // What is printed into a file or a pipe is then the same on every platform.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Unbuffered, a console could get a character's bytes one by one.
    std::setvbuf(stdout, nullptr, _IOFBF, 4096);

    _configure_wide_argv(_crt_argv_unexpanded_arguments);
    std::vector<std::string> arguments;
    for (int i = 1; i < __argc; ++i) {
        const std::u8string word = Path(__wargv[i]).u8string();
        arguments.emplace_back(word.begin(), word.end());
    }
    return arguments;
}

// PowerShell gives a full path also for a program that it found on the PATH, so we look there ourselves.
std::string programPath(const char*) {
    constexpr DWORD longestPath = 32768;
    std::wstring own(longestPath, L'\0'), found = own;
    own.resize(GetModuleFileNameW(nullptr, own.data(), longestPath));
    if (const wchar_t* folders = _wgetenv(L"PATH"))
        found.resize(
            SearchPathW(folders, Path(own).filename().c_str(), nullptr, longestPath, found.data(), nullptr));
    std::error_code ignored;
    return utf8(std::filesystem::equivalent(own, found, ignored) ? Path(own).stem() : Path(own));
}

std::string localText(std::string_view text) {
    // Our manifest makes CP_ACP mean UTF-8 in this process, so the registry tells what it is for others.
    std::array<wchar_t, 16> number{};
    DWORD bytes = sizeof number;
    RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SYSTEM\CurrentControlSet\Control\Nls\CodePage)", L"ACP",
                 RRF_RT_REG_SZ, nullptr, number.data(), &bytes);
    const UINT codePage = std::wcstoul(number.data(), nullptr, 10);
    const std::wstring wide = Path(std::u8string(text.begin(), text.end())).native();
    std::string local(wide.size() * 4, '\0');
    local.resize(WideCharToMultiByte(codePage, 0, wide.data(), int(wide.size()), local.data(),
                                     int(local.size()), nullptr, nullptr));
    return local;
}

// `_isatty` would also say yes to NUL.
bool outputIsTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0;
}

bool inputIsTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) != 0;
}

FolderLock::FolderLock(const std::filesystem::path& folder) : name_(mutexName(folder)) {
    // Without an access list, a run as another user or as an administrator can wait for the same mutex.
    SECURITY_DESCRIPTOR forAll;
    InitializeSecurityDescriptor(&forAll, SECURITY_DESCRIPTOR_REVISION);
    SetSecurityDescriptorDacl(&forAll, TRUE, nullptr, FALSE);
    SECURITY_ATTRIBUTES access{sizeof access, &forAll, FALSE};
    HANDLE mutex = CreateMutexA(&access, FALSE, name_.c_str());
    // A mutex that a killed run abandoned is ours too.
    if (!mutex || WaitForSingleObject(mutex, INFINITE) == WAIT_FAILED) {
        const std::string cause = lastError().message();
        CloseHandle(mutex);
        throw Error(displayName(folder), "cannot lock the folder: " + cause);
    }
    handle_ = reinterpret_cast<std::intptr_t>(mutex);
}

bool FolderLock::holds(const std::filesystem::path& folder) const {
    std::error_code beingDeleted;
    return exists(folder, beingDeleted) && mutexName(folder) == name_;
}

FolderLock::~FolderLock() {
    ReleaseMutex(reinterpret_cast<HANDLE>(handle_));
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

#else

std::error_code renameOver(const Path& from, const Path& to) {
    std::error_code fault;
    std::filesystem::rename(from, to, fault);
    return fault;
}

std::error_code remove(const Path& path) {
    std::error_code fault;
    std::filesystem::remove(path, fault);
    return fault;
}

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

/// Grows the heap once, untouched, so that the small blocks of a run lie on large pages. docs/performance.md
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
    if (Path(argv0).has_parent_path())
        return utf8(absolutePath(argv0));
        // The shell's profile adds the other folders, and the desktop does not read that.
#ifdef __APPLE__
    const auto desktopFolders = {"/usr/bin", "/bin"};
#else
    const auto desktopFolders = {"/usr/local/bin", "/usr/bin", "/bin"};
#endif
    const char* folders = std::getenv("PATH");
    for (const std::string& folder : splitAt(folders ? folders : "", ':')) {
        const Path program = absolutePath(Path(folder) / argv0);
        if (std::error_code ignored; is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0)
            return std::count(desktopFolders.begin(), desktopFolders.end(), folder) > 0 ? argv0
                                                                                        : utf8(program);
    }
    return argv0;
}

std::string localText(std::string_view text) {
    return std::string(text);
}

bool outputIsTerminal() {
    return isatty(STDOUT_FILENO) != 0;
}

bool inputIsTerminal() {
    return isatty(STDIN_FILENO) != 0;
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
