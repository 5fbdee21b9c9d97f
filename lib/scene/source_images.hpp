// The image files of a run: read and hashed at once, decoded only if their pixels are needed.
#pragma once

#include "core/file_source.hpp"
#include "core/hash.hpp"
#include "image/image.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace cellbake {

class SourceImage {
public:
    /// Throws when `bytes` do not start as an image. `keepsPixels` saves decoding twice, at a cost in memory.
    SourceImage(std::string name, std::string bytes, bool keepsPixels);
    /// An image that we drew ourselves.
    explicit SourceImage(Image pixels);
    /// A transparent one.
    explicit SourceImage(Size size)
        : size_(size), hash_(Hasher().add(size.width, size.height).value()), keepsPixels_(false) {}

    Size size() const { return size_; }
    Hash hash() const { return hash_; }

    /// When the `needed` parts are given, the pixels outside them may be anything.
    /// Throws when the file is damaged. Safe to call from any thread.
    std::shared_ptr<const Image> pixels(std::span<const Rect> needed = {}) const;

    /// All the pixels, for the caller to change.
    Image ownPixels() const { return keepsPixels_ ? *pixels() : decode({}); }

private:
    Image decode(std::span<const Rect> needed) const;

    std::string name_, bytes_;
    Size size_;
    Hash hash_;
    bool keepsPixels_;
    mutable std::mutex mutex_;
    mutable std::shared_ptr<const Image> pixels_;
};

/// Those who only look at walls and objects can do without the art. An image that is missing or damaged is
/// then transparent, and has the size that the map states.
enum class MissingImages { areErrors, areBlank };

/// Lets the maps of a batch share their tilesets. Safe to use from any thread.
class SourceImages {
public:
    /// Images are kept, with their pixels, until they would take more than `budget` bytes. Then all are let
    /// go.
    explicit SourceImages(std::size_t budget = 0, MissingImages missing = MissingImages::areErrors)
        : budget_(budget), missing_(missing) {}

    MissingImages missing() const { return missing_; }

    std::shared_ptr<const SourceImage> open(const Path& path, const FileSource& files);

private:
    std::size_t budget_, held_ = 0;
    MissingImages missing_;
    std::mutex mutex_;
    std::map<Path, std::shared_ptr<const SourceImage>> shared_;
};

} // namespace cellbake
