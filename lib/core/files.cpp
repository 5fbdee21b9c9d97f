#include "core/files.hpp"

#include "core/error.hpp"
#include "core/os.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <system_error>

namespace cellbake {
namespace fs = std::filesystem;
namespace {

std::string lastCause() {
    return std::generic_category().message(errno);
}

void writeAndClose(os::File file, const Path& name, std::string_view bytes) {
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fclose(file.release()) != 0) {
        const std::string cause = lastCause();
        throw Error(displayName(name), "cannot write: " + cause);
    }
}

void replaceThrough(const Path& temporary, const Path& path, std::string_view bytes,
                    std::optional<fs::perms> mode = {}) {
    std::error_code fault;
    try {
        writeAndClose(os::openFile(temporary, "wb"), path, bytes);
        if (mode)
            fs::permissions(temporary, *mode, fault); // Some file systems have no modes.
        moveOver(temporary, path);
    } catch (const Error&) {
        fs::remove(temporary, fault);
        throw;
    }
}

} // namespace

bool isHidden(const Path& path) {
    return utf8(path.filename()).starts_with('.');
}

std::optional<std::string> readFileIfPossible(const Path& path) {
    try {
        return readFile(path);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void writeFile(const Path& path, std::string_view bytes) {
    writeAndClose(os::openFile(path, "wb"), path, bytes);
}

void moveOver(const Path& from, const Path& to) {
    const std::error_code fault = os::renameOver(from, to);
    if (fault == std::errc::device_or_resource_busy)
        throw Error(displayName(to), "cannot write: another program has it open; close it there");
    if (fault)
        throw Error(displayName(to), "cannot write: " + fault.message());
}

void replaceFile(const Path& path, std::string_view bytes) {
    const Path temporary = Path(path) += ".tmp";
    std::error_code ignored;
    fs::remove(temporary, ignored);
    replaceThrough(temporary, path, bytes);
}

void replaceUsersFile(const Path& path, std::string_view bytes) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) { // A new file, or a device such as /dev/null.
        writeFile(path, bytes);
        return;
    }
    const Path real = fs::canonical(path);
    const Path temporary = real.parent_path() / fmt::format(".cellbake-{:08x}.tmp", std::random_device()());
    replaceThrough(temporary, real, bytes, fs::status(real).permissions());
}

void createFolders(const Path& folder) {
    std::error_code fault;
    fs::create_directories(absolutePath(folder), fault);
    if (fault)
        throw Error(displayName(folder), "cannot create the folder: " + fault.message());
}

std::vector<Path> selfAndParents(const Path& path) {
    std::vector<Path> places{absolutePath(path)};
    while (places.back().has_relative_path())
        places.push_back(places.back().parent_path());
    return places;
}

Error currentError() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::filesystem::filesystem_error& error) {
        return {displayName(error.path1()), error.code().message()};
    } catch (const std::bad_alloc&) {
        return Error("out of memory; try fewer --jobs or a smaller --cell");
    } catch (const std::exception& error) {
        return Error(fmt::format("unexpected failure: {}", error.what()));
    }
}

} // namespace cellbake
