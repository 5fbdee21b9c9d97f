#include "output/output_tree.hpp"

#include "core/error.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace cellbake {
namespace {

namespace fs = std::filesystem;

/// The temporary file always has the same name, so what a killed run left is used again. It is also the lock.
class DiskDraft : public Draft {
public:
    DiskDraft(Path path, NewFolder& folder)
        : path_(std::move(path)),
          temporary_(path_.parent_path() / (Path(".") += path_.filename()) += ".tmp") {
        // The run that we wait for ends by renaming or removing the file, and maybe its folder. The file is
        // opened only when it is missing, since on Windows that would get in the way of such a run.
        for (int failures = 0; !lock_.emplace(temporary_).holds(temporary_);) {
            folder.create();
            if (!os::openFile(temporary_, "ab") && ++failures == 100)
                return; // If anything must be written, `append` fails and says why.
        }
    }
    DiskDraft(const DiskDraft&) = delete;
    DiskDraft& operator=(const DiskDraft&) = delete;

    ~DiskDraft() override {
        file_.reset();
        if (!isCommitted_)
            (void)os::remove(temporary_);
    }

    void append(std::string_view bytes) override {
        if (!file_)
            file_ = os::openFile(temporary_, "wb");
        if (!file_ || std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
            fail(std::generic_category().message(errno));
    }

    void commit() override {
        // Some file systems have no modes.
        if (std::error_code ignored; fs::exists(path_, ignored))
            fs::permissions(temporary_, fs::status(path_, ignored).permissions(), ignored);
        if (std::fclose(file_.release()) != 0)
            fail(std::generic_category().message(errno));
        moveOver(temporary_, path_);
        isCommitted_ = true;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw Error(displayName(path_), "cannot write: " + cause);
    }

    Path path_, temporary_;
    std::optional<os::FolderLock> lock_;
    os::File file_;
    bool isCommitted_ = false;
};

} // namespace

void NewFolder::removeIfEmpty() {
    for (const Path& folder : std::exchange(created_, {}))
        (void)os::remove(folder);
}

void NewFolder::create() {
    std::error_code ignored;
    for (Path place = path_; place.has_relative_path() && !exists(symlink_status(place, ignored));
         place = place.parent_path())
        created_.insert(place);
    // That run may also remove a parent while we create its child, so we try several times.
    for (int attempt = 0; attempt < 100; ++attempt) {
        std::error_code fault;
        create_directories(path_, fault);
        if (!fault)
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    createFolders(path_);
}

std::unique_ptr<Draft> DiskOutput::draft(const std::string& name) {
    // A link stays, and leads to the new file.
    std::error_code ignored;
    const Path path = pathOf(name);
    return std::make_unique<DiskDraft>(
        fs::is_symlink(path, ignored) && fs::exists(path, ignored) ? fs::canonical(path) : path, created_);
}

void DiskOutput::lock() {
    // Another run that failed may remove the folder while we wait for it.
    while (!lock_.emplace(pathOf("")).holds(pathOf("")))
        created_.create();
}

void DiskOutput::remove(const std::string& name) {
    if (const std::error_code fault = os::remove(pathOf(name)))
        throw Error(describe(name), "cannot remove: " + fault.message());
}

} // namespace cellbake
