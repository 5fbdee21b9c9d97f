#include "scene/source_images.hpp"

#include "image/decode.hpp"

namespace cellbake {

SourceImage::SourceImage(std::string name, std::string bytes, bool keepsPixels)
    : name_(std::move(name)), bytes_(std::move(bytes)), size_(imageSize(bytes_, name_)),
      hash_(hashBytes(bytes_)), keepsPixels_(keepsPixels) {}

SourceImage::SourceImage(Image pixels)
    : size_(pixels.size), hash_(hashBytes(pixels.values.data(), size_.area() * sizeof(Pixel))),
      keepsPixels_(true), pixels_(std::make_shared<Image>(std::move(pixels))) {}

Image SourceImage::decode(std::span<const Rect> needed) const {
    return bytes_.empty() ? Image(size_, transparent) : decodeImage(bytes_, name_, needed);
}

std::shared_ptr<const Image> SourceImage::pixels(std::span<const Rect> needed) const {
    const std::lock_guard lock(mutex_);
    auto pixels =
        pixels_ ? pixels_
                : std::make_shared<const Image>(decode(keepsPixels_ ? std::span<const Rect>() : needed));
    if (keepsPixels_)
        pixels_ = pixels;
    return pixels;
}

std::shared_ptr<const SourceImage> SourceImages::open(const Path& path, const FileSource& files) {
    const std::lock_guard lock(mutex_);
    if (const auto known = shared_.find(path); known != shared_.end())
        return known->second;
    std::string bytes = files.read(utf8(path));
    const std::size_t cost = bytes.size() + imageSize(bytes, displayName(path)).area() * sizeof(Pixel);
    auto image = std::make_shared<const SourceImage>(displayName(path), std::move(bytes), cost <= budget_);
    if (cost > budget_)
        return image;
    if ((held_ += cost) > budget_) {
        shared_.clear();
        held_ = cost;
    }
    return shared_[path] = image;
}

} // namespace cellbake
