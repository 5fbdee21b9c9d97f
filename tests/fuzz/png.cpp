// Our PNG reader. The input is also wrapped into chunks and packed, since a fuzzer cannot guess checksums.
#include "core/error.hpp"
#include "image/deflate.hpp"
#include "image/png_layout.hpp"
#include "image/png_reader.hpp"

using namespace cellbake;

namespace {

/// Width, height, bit depth, colour type and the sizes of two chunks; then these chunks, and the rows.
std::string wrapped(std::string_view input) {
    const auto field = [&](std::size_t i) { return std::uint8_t(input[i]); };
    std::string file(png::signature);
    png::appendChunk(file, "IHDR",
                     std::string{0, 0, 0, char(field(0) % 9 + 1), 0, 0, 0, char(field(1) % 3 + 1), input[2],
                                 input[3], 0, 0, char(field(1) >> 7)});
    std::string_view rest = input.substr(6);
    for (const auto& [type, size] : {std::pair{"PLTE", field(4)}, {"tRNS", field(5)}}) {
        png::appendChunk(file, type, rest.substr(0, size));
        rest.remove_prefix(std::min<std::size_t>(size, rest.size()));
    }
    png::appendChunk(
        file, "IDAT",
        deflate({reinterpret_cast<const std::uint8_t*>(rest.data()), rest.size()}, Effort::quickest));
    png::appendChunk(file, "IEND", {});
    return file;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    const std::string file =
        size < 6 || input.starts_with(png::signature) ? std::string(input) : wrapped(input);
    try {
        if (const auto header = png::headerSize(file);
            header && header->width > 0 && header->height > 0 && header->area() < 1 << 20)
            png::decode(file, "fuzz.png");
    } catch (const Error&) {
    }
    return 0;
}
