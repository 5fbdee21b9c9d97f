#include "output/pack_writer.hpp"

#include "loader/zip_source.hpp"

#include <numeric>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace cellbake {
namespace {

/// A reader unpacks a whole bundle to get one file, so bundles are small. Larger ones would hardly compress
/// better, since deflate looks back only 32 KiB.
constexpr std::size_t bundleBytes = 64 << 10;

Effort effortOn(std::string_view entry, Compression compression) {
    if (compression == Compression::best)
        return Effort::greatest;
    // A file that outgrows a bundle is mostly numbers, on which more effort gains little.
    return compression == Compression::fast || entry.size() > bundleBytes ? Effort::quickest : Effort::quick;
}

void refuseIfNewer(const std::string& pack, const std::string& name) {
    try {
        const loader::ZipSource zip(std::make_unique<std::istringstream>(pack), name);
        const std::string text = zip.read(manifestName);
        // The opening usually shows that the version is ours. Parsing the rest would take a tenth of a run in
        // which nothing changed.
        if (!text.starts_with(manifestOpening(true, true) + ','))
            readManifest(text, name);
    } catch (const NewerFormat&) {
        throw;
    } catch (const Error&) {
        // Damaged: this run makes it again.
    }
}

} // namespace

LastPack surveyPack(const FileTree& folder, const std::string& name) {
    const EntryKind kind = folder.kindOf(name);
    if (kind == EntryKind::none)
        return {};
    const std::string bytes = kind == EntryKind::file ? folder.read(name) : "not a file";
    if (!looksLikePack(bytes))
        throw Error(folder.describe(name), "is not a pack, and this run would replace it; name a file such "
                                           "as map.cellpack with -o, or delete this");
    refuseIfNewer(bytes, folder.describe(name));
    return {sealOf(bytes), bytes.size()};
}

PackWriter::PackWriter(Draft& draft, FullManifest manifest) : zip_(draft), manifest_(std::move(manifest)) {
    manifest_.isPack = true;
}

void PackWriter::flushImages() {
    if (!images_.empty())
        zip_.add(bundleName(bundles_++), {std::exchange(images_, {}), std::nullopt});
}

void PackWriter::putImage(const std::vector<std::string>& names, std::string_view png) {
    if (images_.size() + png.size() > bundleBytes)
        flushImages();
    for (const std::string& name : names)
        manifest_.files[name] = {png.size(), 0, bundles_, std::uint32_t(images_.size())};
    images_ += png;
}

void PackWriter::put(const std::string& name, std::string_view bytes) {
    std::string copy(bytes);
    const std::lock_guard lock(mutex_);
    waiting_.emplace(name, std::move(copy));
}

std::vector<std::string> PackWriter::bundleWaitingFiles() {
    // Files of one kind compress best together, and those of neighbouring cells are read together.
    std::multimap<std::pair<FileKind, std::uint64_t>, const decltype(waiting_)::value_type*> ordered;
    for (const auto& file : waiting_) {
        const FileName parsed = parseListedName(file.first);
        ordered.emplace(std::pair{parsed.kind, nearnessOrder(parsed.cell)}, &file);
    }
    std::vector<std::string> bundles;
    std::unordered_map<std::string_view, FileRecord> known;
    for (const auto& [order, file] : ordered) {
        const auto& [name, bytes] = *file;
        const auto [record, isNew] = known.try_emplace(bytes);
        if (isNew) {
            if (bundles.empty() || bundles.back().size() + bytes.size() > bundleBytes)
                bundles.emplace_back();
            record->second = {bytes.size(), 0, bundles_ + int(bundles.size()) - 1,
                              std::uint32_t(bundles.back().size())};
            bundles.back() += bytes;
        }
        manifest_.files[name] = record->second;
    }
    waiting_.clear();
    return bundles;
}

std::uint64_t PackWriter::commit(std::optional<BlockPages> blocks, Hash madeFrom, Workers& workers) {
    manifest_.blocks = std::move(blocks);
    for (auto file = waiting_.begin(); file != waiting_.end();) {
        const bool isImage = file->first.ends_with(".png");
        if (isImage)
            putImage({file->first}, file->second);
        file = isImage ? waiting_.erase(file) : std::next(file);
    }
    flushImages();

    std::vector<std::string> bundles = bundleWaitingFiles();
    const auto entryOf = [&](std::string content) {
        const Effort effort = effortOn(content, manifest_.record.options.compression);
        return ZipEntry(std::move(content), effort);
    };
    std::optional<ZipEntry> manifest;
    std::vector<std::optional<ZipEntry>> entries(bundles.size());
    // The largest go first, so that the threads finish together.
    std::vector<std::size_t> order(bundles.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](std::size_t i) { return bundles[i].size(); });
    workers.forEach(1 + order.size(), [&](std::size_t i) {
        if (i == 0)
            manifest = entryOf(writeManifest(manifest_, manifest_.record));
        else
            entries[order[i - 1]] = entryOf(std::move(bundles[order[i - 1]]));
    });
    for (const std::optional<ZipEntry>& entry : entries)
        zip_.add(bundleName(bundles_++), *entry);
    zip_.add(manifestName, *manifest);
    return zip_.finish(madeFrom);
}

} // namespace cellbake
