#include "image/recolour.hpp"

#if defined(__GNUC__) && defined(__x86_64__)
#define CELLBAKE_X86_SHUFFLE
#include <cpuid.h>
#include <tmmintrin.h>
#endif

namespace cellbake {
namespace {

using Byte = std::uint8_t;

#ifdef CELLBAKE_X86_SHUFFLE
/// Zig's runtime for Windows lacks what `__builtin_cpu_supports` needs.
bool hasSsse3() {
    unsigned unused = 0, features = 0;
    return __get_cpuid(1, &unused, &unused, &features, &unused) != 0 && (features & bit_SSSE3) != 0;
}

/// Sixteen pixels at a time, with one shuffle for every sixteen colours. `width` is a multiple of 16.
__attribute__((target("ssse3"))) void shuffleColumns(Byte* out, std::size_t outStride, const Byte* in,
                                                     std::size_t inStride, int width, int height,
                                                     const IndexTable& table) {
    const auto load = [](const Byte* bytes) {
        return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
    };
    const __m128i first = _mm_set1_epi8(char(table.first)), sixteen = _mm_set1_epi8(16),
                  bias = _mm_set1_epi8(0x70);
    const int end = table.end;
    for (; height > 0; --height, in += inStride, out += outStride) {
        for (int x = 0; x < width; x += 16) {
            const __m128i indices = load(in + x);
            __m128i result = _mm_setzero_si128(), rest = indices;
            // The bias sets the top bit of an index past 15, for which the shuffle gives 0.
            for (int base = 0; base < end; base += 16, rest = _mm_sub_epi8(rest, sixteen))
                result = _mm_or_si128(
                    result, _mm_shuffle_epi8(load(&table.indexOf[base]), _mm_adds_epu8(rest, bias)));
            const __m128i copied = _mm_cmpeq_epi8(_mm_max_epu8(indices, first), indices);
            _mm_storeu_si128(
                reinterpret_cast<__m128i*>(out + x),
                _mm_or_si128(_mm_and_si128(copied, result), _mm_andnot_si128(copied, load(out + x))));
        }
    }
}
#endif

} // namespace

void copyIndices(Raster<Byte>& target, Point to, const Raster<Byte>& source, const Rect& from,
                 const IndexTable& table) {
    if (table.first >= table.end)
        return;
    const int width = from.width(), height = from.height(), first = table.first;
    int done = 0;
#ifdef CELLBAKE_X86_SHUFFLE
    if (static const bool canShuffle = hasSsse3(); canShuffle) {
        done = width / 16 * 16;
        shuffleColumns(target.row(to.y) + to.x, target.size.width, source.row(from.top) + from.left,
                       source.size.width, done, height, table);
    }
#endif
    for (int y = 0; y < height && done < width; ++y) {
        const Byte* in = source.row(from.top + y) + from.left;
        Byte* out = target.row(to.y + y) + to.x;
        for (int x = done; x < width; ++x) {
            const Byte index = in[x], replacement = table.indexOf[index], old = out[x];
            out[x] = index >= first ? replacement : old;
        }
    }
}

} // namespace cellbake
