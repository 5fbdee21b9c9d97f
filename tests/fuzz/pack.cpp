// The reader of packs. A fuzzer cannot guess checksums, so the input may also be one unpacked entry of a
// pack.
#include "loader/viewport.hpp"
#include "support/small_pack.hpp"

using namespace cellbake;

namespace {

/// The input takes the place of the manifest, or is laid over the start of the bundle of small files.
class Patched : public loader::ZipSource {
public:
    Patched(const std::string& pack, std::string input)
        : ZipSource(std::make_unique<std::istringstream>(pack), "m.cellpack"), input_(std::move(input)) {}

    std::string read(const std::string& name) const override {
        std::string bytes = ZipSource::read(name);
        if (input_.starts_with('{'))
            return name == manifestName ? input_ : bytes;
        return name == "1.bin" ? bytes.replace(0, input_.size(), input_) : bytes;
    }

private:
    std::string input_;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::string pack = smallPack();
    const std::string input(data, data + size);
    try {
        const loader::BakedMap map = input.starts_with("PK")
                                         ? openPack(input)
                                         : loader::BakedMap(std::make_shared<Patched>(pack, input));
        // Keeps each run quick; the product's own limit is far higher.
        if (map.layout().cell.area() >= 1 << 16)
            return 0;
        readEveryCell(map);
        const loader::Streamer streamer(map);
        loader::Viewport(streamer).draw({{0, 0}, {200, 200}}, 0.25, 0, loader::Wait::yes);
    } catch (const Error&) {
    }
    return 0;
}
