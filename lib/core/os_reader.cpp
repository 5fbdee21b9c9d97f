#include "core/os.hpp"

#ifdef _WIN32
#include <windows.h>

#include <cerrno>
#else
#include <fstream>
#endif

namespace cellbake::os {

#ifdef _WIN32

namespace {

class ReplaceableFile : private std::streambuf, public std::istream {
public:
    explicit ReplaceableFile(const std::filesystem::path& path)
        : std::istream(this), file_(CreateFileW(path.c_str(), GENERIC_READ,
                                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                                nullptr, OPEN_EXISTING, 0, nullptr)) {
        if (file_ == INVALID_HANDLE_VALUE) {
            const DWORD cause = GetLastError();
            errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
            setstate(failbit);
        }
    }
    ~ReplaceableFile() override { CloseHandle(file_); }

private:
    std::streamsize xsgetn(char* bytes, std::streamsize count) override {
        DWORD done = 0;
        ReadFile(file_, bytes, DWORD(count), &done, nullptr);
        return done;
    }

    std::streampos seekoff(std::streamoff offset, seekdir from, openmode) override {
        LARGE_INTEGER place;
        place.QuadPart = offset;
        const DWORD origin = from == beg ? FILE_BEGIN : from == cur ? FILE_CURRENT : FILE_END;
        return SetFilePointerEx(file_, place, &place, origin) ? place.QuadPart : -1;
    }

    std::streampos seekpos(std::streampos place, openmode mode) override { return seekoff(place, beg, mode); }

    HANDLE file_;
};

} // namespace

std::unique_ptr<std::istream> openReplaceable(const std::filesystem::path& path) {
    return std::make_unique<ReplaceableFile>(path);
}

#else

std::unique_ptr<std::istream> openReplaceable(const std::filesystem::path& path) {
    return std::make_unique<std::ifstream>(path, std::ios::binary);
}

#endif

} // namespace cellbake::os
