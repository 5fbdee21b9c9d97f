#include "verify/folder.hpp"

#include "core/file_tree.hpp"
#include "image/decode.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

void readContent(FolderFile& file, const FileSource& source, const FileRecord& record, Findings& findings) {
    std::optional<std::string> bytes;
    try {
        bytes = source.read(file.name);
    } catch (const Error&) {
        findings.add({"missing", file.name, "the file is missing"});
        return;
    }
    if (!record.describes(*bytes))
        findings.add({"changed", file.name, "the file has changed since it was baked"});
    try {
        if (file.parsed.kind != FileKind::unknown && file.name.ends_with(".png"))
            file.imageSize = imageSize(*bytes, file.name);
        else if (file.parsed.kind == FileKind::animations)
            file.animations = readAnimations(std::move(*bytes), file.name);
        else if (file.parsed.kind == FileKind::objects)
            file.objects = readObjects(std::move(*bytes), file.name);
    } catch (const Error& error) {
        findings.add(
            {"unreadable", file.name,
             error.line > 0 ? fmt::format("line {}: {}", error.line, error.message) : error.message});
    }
}

} // namespace

const FolderFile* Folder::find(std::string_view name) const {
    const auto found = std::partition_point(files.begin(), files.end(),
                                            [&](const FolderFile& file) { return file.name < name; });
    return found != files.end() && found->name == name ? &*found : nullptr;
}

const FolderFile* Folder::atlasOf(const Animation& animation) const {
    const std::string& prefix = manifest.record.options.srcPrefix;
    const FolderFile* atlas =
        animation.source.starts_with(prefix) ? find(animation.source.substr(prefix.size())) : nullptr;
    return atlas && atlas->imageSize ? atlas : nullptr;
}

std::optional<Folder> readFolder(const Path& path, Workers& workers, Findings& findings) {
    const auto tree = std::make_shared<DiskTree>(path);
    if (tree->kindOf("") != EntryKind::folder)
        throw Error(displayName(path), "there is no such folder");
    std::optional<Folder> folder;
    try {
        folder = Folder{tree, readFullManifest(tree->read(manifestName), tree->describe(manifestName))};
    } catch (const NewerFormat&) {
        throw;
    } catch (const Error& error) {
        findings.add({"manifest", std::string(manifestName), error.message});
        return std::nullopt;
    }
    const auto& records = folder->manifest.files;
    for (const auto& [name, record] : records)
        folder->files.push_back({name, parseFileName(name).value_or(FileName{FileKind::unknown})});
    workers.forEach(folder->files.size(), [&](std::size_t i) {
        readContent(folder->files[i], *tree, records.at(folder->files[i].name), findings);
    });
    for (const auto& [name, kind] : tree->list(""))
        if (isGameFile(name) && !records.contains(name))
            findings.add(
                {"stray", name, "the manifest does not list this file, but a game would take it for baked"});
    return folder;
}

} // namespace cellbake
