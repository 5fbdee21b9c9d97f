#include "verify/folder.hpp"

#include "core/file_tree.hpp"
#include "core/text.hpp"
#include "format/wall_file.hpp"
#include "image/decode.hpp"
#include "loader/bundle_source.hpp"
#include "loader/file_source.hpp"
#include "output/zip_writer.hpp"

#include <fmt/format.h>

namespace cellbake {
namespace {

bool isChunk(const FolderFile& file, const Folder& folder) {
    return file.parsed.kind == FileKind::liveChunk &&
           std::size_t(file.parsed.number) < folder.live.chunks.size();
}

/// Before the files are read, so that each thread finds its own entry.
void makeRoomForLiveFiles(Folder& folder, Findings& findings) {
    folder.live.chunks.resize(folder.manifest.layout.liveLayers.size());
    for (const FolderFile& file : folder.files)
        if (file.parsed.kind == FileKind::stock)
            folder.live.stocks.try_emplace(file.parsed.number);
        else if (isChunk(file, folder))
            folder.live.chunks[file.parsed.number].try_emplace(file.parsed.cell);
        else if (file.parsed.kind == FileKind::liveChunk)
            findings.add({"stray", file.name, "the manifest has no such live layer"});
}

void readWalls(std::string bytes, Folder& folder) {
    folder.wallsHash = hashBytes(bytes);
    const WallFile checked(std::move(bytes), allWallsName, folder.manifest.layout);
}

void readContent(FolderFile& file, Folder& folder, Findings& findings) {
    std::optional<std::string> bytes;
    try {
        bytes = folder.listed->read(file.name);
    } catch (const Error& error) {
        findings.add(folder.manifest.isPack ? Finding{"unreadable", file.name, error.message}
                                            : Finding{"missing", file.name, "the file is missing"});
        return;
    }
    if (!folder.manifest.isPack && !folder.manifest.files.at(file.name).describes(*bytes))
        findings.add({"changed", file.name, "the file has changed since it was baked"});
    else if (bytes->size() != folder.manifest.files.at(file.name).bytes)
        bytes = withUnixLineEnds(*bytes);
    try {
        if (file.parsed.kind == FileKind::blocks && folder.blocks)
            folder.blocks->readList(file.name, folder.pictureRectOf(file.parsed.cell));
        else if (file.parsed.kind != FileKind::unknown && file.name.ends_with(".png"))
            file.imageSize = imageSize(*bytes, file.name);
        else if (file.parsed.kind == FileKind::animations)
            file.animations = readAnimations(std::move(*bytes), file.name);
        else if (file.parsed.kind == FileKind::allWalls)
            readWalls(std::move(*bytes), folder);
        else if (file.parsed.kind == FileKind::stock)
            folder.live.stocks.at(file.parsed.number) = readStock(std::move(*bytes), file.name);
        else if (isChunk(file, folder))
            folder.live.chunks[file.parsed.number].at(file.parsed.cell) = readLiveChunk(*bytes, file.name);
        else if (file.parsed.kind == FileKind::objects)
            file.objects = readObjects(std::move(*bytes), file.name);
    } catch (const Error& error) {
        findings.add(
            {"unreadable", file.name,
             error.line > 0 ? fmt::format("line {}: {}", error.line, error.message) : error.message});
    }
}

void checkPack(const Folder& pack, std::string_view bytes, Workers& workers, Findings& findings) {
    if (!sealOf(bytes))
        findings.add({"changed", manifestName, "the pack has changed since it was baked"});
    workers.forEach(pack.blocks ? pack.manifest.blocks->counts.size() : 0, [&](std::size_t page) {
        try {
            pack.blocks->readPage(page);
        } catch (const Error& error) {
            findings.add({"unreadable", pageName(page), error.message});
        }
    });
}

} // namespace

compare::Contents Folder::contents() const {
    compare::ObjectsByCell cells;
    for (const FolderFile& file : files)
        if (file.parsed.kind == FileKind::objects)
            cells[file.parsed.cell] = &file.objects;
    return {manifest.layout, std::move(cells), live};
}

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
    const DiskTree disk(path);
    if (disk.kindOf("") == EntryKind::none)
        throw Error(displayName(path), "there is no such folder or pack");
    std::optional<Folder> folder = Folder();
    try {
        const FileSource& source = *(folder->source = loader::openBaked(path));
        folder->manifest = readFullManifest(source.read(manifestName), source.describe(manifestName));
    } catch (const NewerFormat&) {
        throw;
    } catch (const Error& error) {
        findings.add({"manifest", manifestName, error.message});
        return std::nullopt;
    }
    const FullManifest& manifest = folder->manifest;
    folder->listed = folder->source;
    if (manifest.isPack)
        folder->listed =
            std::make_shared<loader::BundleSource>(folder->source, std::make_shared<Manifest>(manifest));
    if (manifest.blocks)
        folder->blocks = std::make_shared<loader::BlockReader>(*manifest.blocks, folder->listed);

    for (const auto& [name, record] : manifest.files)
        folder->files.push_back({name, parseListedName(name)});
    makeRoomForLiveFiles(*folder, findings);
    // In the order in which a pack stores them, so that each bundle is unpacked once.
    std::multimap<int, FolderFile*> byBundle;
    for (FolderFile& file : folder->files)
        byBundle.emplace(manifest.files.at(file.name).bundle, &file);
    const std::vector<std::pair<int, FolderFile*>> order(byBundle.begin(), byBundle.end());
    workers.forEach(order.size(), [&](std::size_t i) { readContent(*order[i].second, *folder, findings); });

    if (disk.kindOf("") == EntryKind::file)
        checkPack(*folder, disk.read(""), workers, findings);
    for (const auto& [name, kind] : disk.list(""))
        if (isGameFile(name) && !manifest.files.contains(name))
            findings.add(
                {"stray", name, "the manifest does not list this file, but a game would take it for baked"});
    return folder;
}

} // namespace cellbake
