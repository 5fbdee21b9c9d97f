#include "bake/file_maker.hpp"

#include "bake/atlases.hpp"
#include "compose/compose.hpp"
#include "core/started.hpp"
#include "format/cell_writer.hpp"
#include "image/png_writer.hpp"

namespace cellbake {
namespace {

std::vector<const Slice*> slicesIn(const WorkPlan& plan) {
    std::vector<const Slice*> slices = plan.animated;
    for (const auto& alike : plan.pictures)
        slices.push_back(alike.front());
    return slices;
}

} // namespace

Ingredients prepareIngredients(const Scene& scene, const WorkPlan& plan, Workers& workers) {
    Started cutting(workers, [&] {
        return plan.sprites ? std::make_unique<const ObjectCells>(scene, workers) : nullptr;
    });
    return {Bitmaps(scene.art, plan.neededLooks, workers), cutting.finish()};
}

FileMaker::FileMaker(const Slices& slices, const WorkPlan& plan, const Ingredients& ingredients,
                     Workers& workers)
    : scene_(slices.scene), slices_(slices), plan_(plan), bitmaps_(ingredients.bitmaps),
      objects_(ingredients.objects.get()), workers_(workers),
      lifter_(slices, slicesIn(plan), bitmaps_, workers) {}

std::optional<std::string> FileMaker::encodePicture(const Slice& slice) const {
    const std::optional<Painting> picture = composePicture(slices_, slice, lifter_.lift(slice), bitmaps_);
    if (!picture)
        return std::nullopt;
    return std::visit([&](const auto& image) { return encodePng(image, scene_.options.compression); },
                      *picture);
}

std::set<Hash> FileMaker::makePictures(const FileTaker& take, const Progress& progress) const {
    std::mutex mutex;
    std::set<Hash> blank;
    std::atomic<std::size_t> done = 0;
    workers_.forEach(plan_.pictures.size(), [&](std::size_t i) {
        const Slice& first = *plan_.pictures[i].front();
        if (const auto png = encodePicture(first)) {
            for (const Slice* slice : plan_.pictures[i])
                take(slices_.pictureNameOf(*slice), *png, first.fingerprint);
        } else {
            const std::lock_guard lock(mutex);
            blank.insert(first.fingerprint);
        }
        if (progress)
            progress(double(++done) / double(plan_.pictures.size()));
    });
    return blank;
}

void FileMaker::makeAllButPictures(const FileTaker& take,
                                   const std::function<bool(const Atlas&)>& isKept) const {
    workers_.run({[&] { makeObjects(take); }, [&] { makeRepeatingImages(take); },
                  [&] { makeAnimations(take, isKept); }});
}

void FileMaker::makeRepeatingImages(const FileTaker& take) const {
    workers_.forEach(plan_.repeatingImages.size(), [&](std::size_t i) {
        const auto [plane, fingerprint] = plan_.repeatingImages[i];
        const RepeatingImage& image = *scene_.layout.planes[plane].repeating;
        const Image pixels =
            bitmaps_.stillOf(scene_.planes[plane].front().look)
                .copy(Rect::at({}, image.size).grown(scene_.options.bleed), image.alongX, image.alongY);
        take(image.file, encodePng(pixels, scene_.options.compression), fingerprint);
    });
}

void FileMaker::makeAtlases(const std::vector<Atlas>& atlases, const FileTaker& take) const {
    workers_.forEach(atlases.size(), [&](std::size_t i) {
        const Image image = paintAtlas(atlases[i], bitmaps_, scene_.options.bleed);
        take(atlases[i].name, encodePng(image, scene_.options.compression), atlases[i].fingerprint);
    });
}

void FileMaker::makeAnimations(const FileTaker& take, const std::function<bool(const Atlas&)>& isKept) const {
    std::vector<CellAnimations> cells(plan_.animated.size());
    workers_.forEach(cells.size(), [&](std::size_t i) {
        cells[i] = groupAnimations(slices_, *plan_.animated[i], lifter_);
    });
    std::set<LookPart> parts;
    for (const CellAnimations& cell : cells)
        for (const CellAnimations::Group& group : cell.groups)
            parts.insert(group.part);
    Atlases atlases = layOutAtlases(scene_, parts, FileKind::atlas, slices_.setup);
    std::erase_if(atlases.all, isKept);
    makeAtlases(atlases.all, take);
    workers_.forEach(cells.size(), [&](std::size_t i) {
        if (!cells[i].groups.empty())
            take(cells[i].fileName, writeAnimations(cells[i].inAtlases(atlases)), 0);
    });
}

void FileMaker::makeObjects(const FileTaker& take) const {
    if (!plan_.sprites)
        return;
    const std::vector<Cell> cells = objects_->cells();
    // The file of walls takes longest, so it is begun first.
    workers_.forEach(1 + cells.size(), [&](std::size_t i) {
        if (i == 0) {
            if (const std::string walls = objects_->wallFile(workers_); !walls.empty())
                take(allWallsName, walls, 0);
        } else if (const CellObjects content = objects_->contentOf(cells[i - 1], *plan_.sprites);
                   content != CellObjects()) {
            take(objectsName(cells[i - 1]), writeObjects(content), 0);
        }
    });
    makeAtlases(plan_.sprites->all, take);
    makeLiveLayers(take);
}

void FileMaker::makeLiveLayers(const FileTaker& take) const {
    for (std::size_t stock = 0; stock < scene_.stocks.size(); ++stock)
        take(stockName(int(stock)), writeStock(stockOf(scene_, stock, plan_.stocks)), 0);
    for (std::size_t layer = 0; layer < scene_.liveChunks.size(); ++layer)
        for (const auto& [cell, chunk] : scene_.liveChunks[layer])
            take(liveChunkName(cell, int(layer)), writeLiveChunk(chunk), 0);
    makeAtlases(plan_.stocks.all, take);
}

} // namespace cellbake
