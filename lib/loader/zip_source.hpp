#pragma once

#include "loader/file_source.hpp"

#include <functional>
#include <istream>
#include <map>
#include <memory>
#include <mutex>

namespace cellbake::loader {

/// The entries of a pack, which is a ZIP file. Only its directory is kept in memory.
class ZipSource : public FileSource {
public:
    /// The stream must be able to seek. Throws an Error about `name` when it is not a whole ZIP file.
    ZipSource(std::unique_ptr<std::istream> stream, std::string name);
    ZipSource(std::string bytes, std::string name);

    std::string read(const std::string& name) const override;
    std::string describe(const std::string& name) const override { return name_ + '/' + name; }

private:
    struct Entry {
        std::uint32_t method, crc, packedSize, size, start;
    };

    void readDirectory();
    std::string bytesAt(std::uint64_t offset, std::uint64_t count) const;
    [[noreturn]] void fail(const std::string& cause) const;

    /// Not a stream, so that WebAssembly links no streams and no locales.
    std::function<bool(std::uint64_t offset, std::string& bytes)> fill_;
    std::string name_;
    std::uint64_t size_ = 0;
    std::map<std::string, Entry> entries_;
    mutable std::mutex mutex_;
};

} // namespace cellbake::loader
