#include "format/wall_file.hpp"

#include "core/leb128.hpp"
#include "core/limits.hpp"

namespace cellbake {
namespace {

using EdgeVisitor = std::function<void(const RingEdge&)>;

std::uint64_t takeAtMost(std::string_view& bytes, std::uint64_t most) {
    const std::optional<std::uint64_t> number = takeLeb128(bytes, most);
    if (!number)
        throw Error("a number is missing or too large");
    return *number;
}

/// In thousandths of a pixel. Bit 0 is set when the number counts those, and clear when it counts pixels.
double thousandthsIn(std::uint64_t number) {
    return double(fromZigzag(number >> 1)) * (number & 1 ? 1 : 1000);
}

void visitLeaf(std::string_view bytes, const EdgeVisitor& visit) {
    constexpr std::uint64_t longestStep = std::uint64_t(1) << 48;
    Vec2 pen;
    while (!bytes.empty()) {
        RingEdge edge;
        edge.switchIndex = int(takeAtMost(bytes, limits::coordinate)) - 1;
        edge.solids = int(takeAtMost(bytes, limits::coordinate));
        const std::uint64_t count = takeAtMost(bytes, bytes.size());
        Vec2 first;
        for (std::uint64_t i = 0; i < count; ++i) {
            const std::uint64_t x = takeAtMost(bytes, longestStep), y = takeAtMost(bytes, longestStep);
            pen = pen + Vec2{thousandthsIn(x >> 1), thousandthsIn(y)};
            edge.segment = {edge.segment.to, {pen.x / 1000, pen.y / 1000}};
            if (i == 0)
                first = edge.segment.to;
            else
                visit(edge);
            edge.isWall = (x & 1) == 0;
        }
        edge.segment = {edge.segment.to, first};
        visit(edge);
    }
}

void visitNode(std::string_view bytes, int level, const Box& area, const EdgeVisitor& visit) {
    const std::uint64_t kind = takeAtMost(bytes, level < WallFile::mostLevels ? WallFile::halvedInY : 0);
    if (kind == WallFile::leaf)
        return visitLeaf(bytes, visit);
    const auto axis = kind == WallFile::halvedInX ? &Vec2::x : &Vec2::y;
    const auto border = double(fromZigzag(takeAtMost(bytes, std::uint64_t(1) << 40)));
    const std::uint64_t size = takeAtMost(bytes, bytes.size());
    if (area.min.*axis <= border)
        visitNode(bytes.substr(0, size), level + 1, area, visit);
    if (area.max.*axis >= border)
        visitNode(bytes.substr(std::min<std::size_t>(size, bytes.size())), level + 1, area, visit);
}

} // namespace

WallFile::WallFile(std::string bytes, const std::string& name, const Layout& layout)
    : bytes_(std::move(bytes)) {
    try {
        visitNode(bytes_, 0, Box{{}, {}}.grown(Box::infinity), [&](const RingEdge& edge) {
            if (!layout.hasSwitch(edge.switchIndex))
                throw Error("it names a separate layer that the manifest does not have");
        });
    } catch (const Error& error) {
        throw Error(name, "the file is damaged (" + error.message + "); run `cellbake build` again");
    }
}

void WallFile::forEachEdgeNear(const Box& area, const EdgeVisitor& visit) const {
    if (!bytes_.empty())
        visitNode(bytes_, 0, area, visit);
}

} // namespace cellbake
