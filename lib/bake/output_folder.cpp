#include "bake/output_folder.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace fs = std::filesystem;
namespace {

void removeFile(const Path& path) {
    std::error_code fault;
    fs::remove(path, fault);
    if (fault)
        throw Error(displayName(path), "cannot remove: " + fault.message());
}

[[noreturn]] void refuse(const Path& folder, std::string_view file) {
    throw Error(
        displayName(folder),
        fmt::format("holds {}, which cellbake did not write; choose another folder with -o, or delete the "
                    "old output from this one",
                    file));
}

} // namespace

OutputFolder::OutputFolder(const Path& path) : path_(absolutePath(path)), created_(path) {
    // Another run that failed may remove the folder while we wait for it.
    while (!lock_.emplace(path_).holds(path_))
        created_.create();
}

OutputFolder::~OutputFolder() {
    created_.removeIfEmpty(); // While it is still locked.
}

void OutputFolder::survey(Workers& workers) {
    std::vector<std::pair<Path, std::optional<FileRecord>*>> readable;
    bool hasManifest = false;
    for (const auto& entry : fs::directory_iterator(path_)) {
        const std::string name = utf8(entry.path().filename());
        hasManifest |= name == manifestName;
        hasLeftoverManifest_ |= name.starts_with(manifestName) && name.substr(manifestName.size()) == ".tmp";
        if (!parseFileName(name))
            continue;
        auto& file = onDisk_[name];
        if (!entry.is_symlink() && entry.is_regular_file())
            readable.emplace_back(entry.path(), &file);
    }
    if (!hasManifest) {
        for (const auto& [name, file] : onDisk_)
            if (isGameFile(name))
                refuse(path_, name);
        return;
    }
    previousText_ = readFile(path_ / manifestName);
    if (!isOurManifest(previousText_))
        refuse(path_, "a manifest.json");
    workers.forEach(1 + readable.size(), [&](std::size_t i) {
        if (i > 0) {
            if (const auto bytes = readFileIfPossible(readable[i - 1].first))
                *readable[i - 1].second = FileRecord{bytes->size(), hashBytes(*bytes), 0};
            return;
        }
        try {
            previous_ = readManifest(previousText_, displayName(path_ / manifestName));
        } catch (const NewerFormat&) {
            throw;
        } catch (const Error&) {
            previous_.reset(); // Unfinished or damaged: this run makes everything again.
        }
    });
}

void OutputFolder::protectTiledFiles(const std::vector<std::pair<std::string, std::string>>& wanted) {
    const std::map<std::string_view, std::string_view> newText(wanted.begin(), wanted.end());
    for (const auto& [name, text] : wanted)
        ourTiledFiles_.insert(hashBytes(text));
    bool keepsEditedMap = false;
    std::erase_if(onDisk_, [&](const auto& entry) {
        const auto& [name, file] = entry;
        if (isGameFile(name))
            return false;
        // The text is searched, since an unfinished manifest or one with merge conflicts lists hashes too.
        if (file && (isIntact(name) || previousText_.find(hashText(file->hash)) != std::string::npos)) {
            ourTiledFiles_.insert(file->hash);
            return false;
        }
        const auto replacement = newText.find(name);
        if (replacement == newText.end())
            return keepsEditedMap = true;
        // A run that was stopped may have written only the start of it.
        if (file && file->describes(replacement->second.substr(0, file->bytes)))
            return false;
        throw Error(displayName(path_ / name), "is not as cellbake wrote it, and this run would replace it; "
                                               "move it out of the folder, or delete it");
    });
    if (keepsEditedMap)
        std::erase_if(onDisk_, [&](const auto& entry) {
            return entry.first.ends_with(".tsx") && !newText.contains(entry.first);
        });
}

void OutputFolder::refuseToHold(const std::set<Path>& sources) const {
    std::error_code ignored;
    for (const Path& source : sources)
        if (onDisk_.contains(utf8(source.filename())) && fs::equivalent(source.parent_path(), path_, ignored))
            throw Error(displayName(source), "is both a source and an output; choose another folder with -o");
}

bool OutputFolder::isIntact(std::string_view name) const {
    const auto found = onDisk_.find(name);
    if (!previous_ || found == onDisk_.end() || !found->second)
        return false;
    const auto recorded = previous_->files.find(name);
    return recorded != previous_->files.end() && recorded->second.bytes == found->second->bytes &&
           recorded->second.hash == found->second->hash;
}

bool OutputFolder::keepIfFrom(const std::string& name, Hash from) {
    if (!isIntact(name) || previous_->files.at(name).from != from)
        return false;
    record(name, previous_->files.at(name));
    return true;
}

bool OutputFolder::keepStage(Stage stage) {
    if (!previous_ || !previous_->stages.contains(stage))
        return false;
    std::vector<std::pair<std::string, FileRecord>> files;
    std::copy_if(previous_->files.begin(), previous_->files.end(), std::back_inserter(files),
                 [&](const auto& file) { return stageOf(parseFileName(file.first).value().kind) == stage; });
    if (!std::all_of(files.begin(), files.end(), [&](const auto& file) { return isIntact(file.first); }))
        return false;
    for (const auto& [name, file] : files)
        record(name, file);
    return true;
}

void OutputFolder::record(const std::string& name, const FileRecord& file) {
    const std::lock_guard lock(mutex_);
    added_.emplace(name, file);
}

void OutputFolder::markUnfinished() {
    if (!isUnfinished_)
        replaceFile(path_ / manifestName, unfinishedManifest(ourTiledFiles_));
    isUnfinished_ = true;
}

void OutputFolder::put(const std::string& name, std::string_view bytes, Hash from) {
    const Hash hash = hashBytes(bytes);
    record(name, {bytes.size(), hash, from});
    const auto old = onDisk_.find(name);
    if (old != onDisk_.end() && old->second == FileRecord{bytes.size(), hash, 0})
        return;
    {
        const std::lock_guard lock(mutex_);
        markUnfinished();
        ++changes_.written;
    }
    // Writing into the old file would also change whatever it is linked to.
    if (old != onDisk_.end())
        removeFile(path_ / name);
    writeFile(path_ / name, bytes);
}

FolderChanges OutputFolder::finish(Manifest& manifest) {
    for (const auto& [name, file] : onDisk_) {
        if (added_.contains(name))
            continue;
        markUnfinished();
        removeFile(path_ / name);
        ++changes_.removed;
    }
    for (const auto& [name, file] : added_)
        changes_.bytes += file.bytes;
    changes_.files = added_.size();
    manifest.files = std::move(added_);
    const std::string text = writeManifest(manifest);
    if (isUnfinished_ || hasLeftoverManifest_ || text != previousText_)
        replaceFile(path_ / manifestName, text);
    return changes_;
}

} // namespace cellbake
