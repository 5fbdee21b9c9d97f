#include "image/png_unfilter.hpp"

#include "image/png_layout.hpp"

#include <cstring>
#include <vector>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace cellbake::png {
namespace {

using Byte = std::uint8_t;

struct FilteredRow {
    Byte filter;
    Byte* bytes;
    const Byte* above;
};

template <std::size_t step>
void unfilterPart(const FilteredRow& filtered, std::size_t first, std::size_t end) {
    const auto [filter, row, above] = filtered;
    if (filter == sub) {
        for (std::size_t i = std::max(first, step); i < end; ++i)
            row[i] += row[i - step];
    } else if (filter == up) {
        for (std::size_t i = first; i < end; ++i)
            row[i] += above[i];
    } else if (filter == average) {
        for (std::size_t i = first; i < end; ++i)
            row[i] += ((i < step ? 0 : row[i - step]) + above[i]) / 2;
    } else if (filter == paeth) {
        for (std::size_t i = first; i < end; ++i)
            row[i] += i < step ? above[i] : paethPredictor(row[i - step], above[i], above[i - step]);
    }
}

constexpr std::size_t rowsInBand = 4;
using Band = std::array<FilteredRow, rowsInBand>;

#ifdef __SSE2__
/// Each pixel waits for the one on its left, which leaves the processor idle. So this undoes four rows at
/// once, each one pixel behind the row above it. A register holds one pixel of each row.
template <std::size_t step>
class BandUnfilter {
public:
    explicit BandUnfilter(const Band& band) : band_(band) {}

    void run(std::size_t size) const {
        // `at` is the place in the first row.
        std::size_t at = rowsInBand * step;
        for (std::size_t row = 0; row < rowsInBand; ++row)
            unfilterPart<step>(band_[row], 0, at - row * step);
        __m128i left = pixelsAt(at - step), corner = pixelsAbove(pixelsAt(at - 2 * step, 3), at - step);
        for (; at + stride <= size; at += stride) {
            if (isFlat(left, corner, at)) {
                for (std::size_t row = 0; row < rowsInBand; ++row)
                    std::memcpy(placeOf(row, at), band_[0].above + at, stride);
                continue;
            }
            for (std::size_t i = at; i < at + stride; i += step) {
                const __m128i top = pixelsAbove(left, i);
                left = _mm_add_epi8(pixelsAt(i), predicted(left, top, corner));
                corner = top;
                store(left, i);
            }
        }
        for (std::size_t row = 0; row < rowsInBand; ++row)
            unfilterPart<step>(band_[row], at - row * step, size);
    }

private:
    static constexpr std::size_t stride = 8 * step;

    Byte* placeOf(std::size_t row, std::size_t at) const { return band_[row].bytes + (at - row * step); }

    /// It may read one byte past the pixel.
    static int load(const Byte* bytes) {
        int pixel = 0;
        std::memcpy(&pixel, bytes, sizeof pixel);
        return step == 3 ? pixel & 0xFFFFFF : pixel;
    }
    __m128i pixelsAt(std::size_t at, std::size_t rows = rowsInBand) const {
        return _mm_setr_epi32(load(placeOf(0, at)), load(placeOf(1, at)), load(placeOf(2, at)),
                              rows == rowsInBand ? load(placeOf(3, at)) : 0);
    }
    /// Those above the pixels at `at`, given the pixels just before those.
    __m128i pixelsAbove(__m128i left, std::size_t at) const {
        return _mm_or_si128(_mm_slli_si128(left, 4), _mm_cvtsi32_si128(load(band_[0].above + at)));
    }
    void store(__m128i pixels, std::size_t at) const {
        for (std::size_t row = 0; row < rowsInBand; ++row, pixels = _mm_srli_si128(pixels, 4)) {
            const int pixel = _mm_cvtsi128_si32(pixels);
            std::memcpy(placeOf(row, at), &pixel, step);
        }
    }

    /// True when one colour goes on for a whole stride, as in the empty parts of a sheet.
    bool isFlat(__m128i left, __m128i corner, std::size_t at) const {
        static constexpr std::array<Byte, stride> zeros{};
        const __m128i colour = _mm_shuffle_epi32(corner, 0);
        const __m128i same =
            _mm_and_si128(_mm_and_si128(_mm_cmpeq_epi8(left, colour), _mm_cmpeq_epi8(corner, colour)),
                          _mm_cmpeq_epi8(_mm_andnot_si128(isNone_, colour), colour));
        bool isFlat = _mm_movemask_epi8(same) == 0xFFFF &&
                      std::memcmp(band_[0].above + at, band_[0].above + at - step, stride) == 0;
        for (std::size_t row = 0; row < rowsInBand; ++row)
            isFlat = isFlat && std::memcmp(placeOf(row, at), zeros.data(), stride) == 0;
        return isFlat;
    }

    __m128i predicted(__m128i left, __m128i top, __m128i corner) const {
        const __m128i odd = _mm_and_si128(_mm_xor_si128(left, top), _mm_set1_epi8(1));
        const __m128i mean = _mm_and_si128(_mm_sub_epi8(_mm_avg_epu8(left, top), odd), isAverage_);
        // The other filters are Paeth's, with the neighbours that they ignore taken as 0.
        left = _mm_and_si128(left, usesLeft_);
        top = _mm_and_si128(top, usesTop_);
        corner = _mm_and_si128(corner, _mm_and_si128(usesLeft_, usesTop_));
        // Paeth goes from the corner to the lower or higher neighbour, if it is twice as far as the other.
        const __m128i fall = _mm_subs_epu8(corner, _mm_min_epu8(left, top)),
                      rise = _mm_subs_epu8(_mm_max_epu8(left, top), corner);
        const auto ifTwice = [](__m128i far, __m128i near) {
            const __m128i shortfall = _mm_subs_epu8(near, _mm_subs_epu8(far, near));
            return _mm_and_si128(far, _mm_cmpeq_epi8(shortfall, _mm_setzero_si128()));
        };
        return _mm_add_epi8(_mm_add_epi8(mean, corner),
                            _mm_sub_epi8(ifTwice(rise, fall), ifTwice(fall, rise)));
    }

    __m128i rowsWith(Byte filter) const {
        return _mm_cmpeq_epi32(
            _mm_setr_epi32(band_[0].filter, band_[1].filter, band_[2].filter, band_[3].filter),
            _mm_set1_epi32(filter));
    }

    const Band band_;
    const __m128i isNone_ = rowsWith(none), isAverage_ = rowsWith(average),
                  usesLeft_ = _mm_or_si128(rowsWith(sub), rowsWith(paeth)),
                  usesTop_ = _mm_or_si128(rowsWith(up), rowsWith(paeth));
};
#endif

template <std::size_t step>
void unfilterBand(const Band& band, std::size_t size) {
#ifdef __SSE2__
    if constexpr (step == 3 || step == 4)
        return BandUnfilter<step>(band).run(size);
#endif
    for (const FilteredRow& row : band)
        unfilterPart<step>(row, 0, size);
}

template <std::size_t step>
void unfilterAll(Byte* rows, std::size_t stride, std::span<const std::size_t> wanted) {
    const std::vector<Byte> zeros(stride + 1);
    for (std::size_t y = 0; y < wanted.size();) {
        const std::size_t size = wanted[y];
        const auto takeRow = [&] {
            Byte* row = rows + y * stride;
            const FilteredRow taken{row[y], row, y == 0 ? zeros.data() : row - stride};
            std::memmove(row, row + ++y, size);
            return taken;
        };
        // The other filters are quick on their own.
        const Byte filter = rows[y * (stride + 1)];
        if (filter >= average && y + rowsInBand <= wanted.size() && size >= rowsInBand * step)
            unfilterBand<step>({takeRow(), takeRow(), takeRow(), takeRow()}, size);
        else
            unfilterPart<step>(takeRow(), 0, size);
    }
}

} // namespace

bool unfilter(Byte* rows, std::size_t stride, std::size_t step, std::span<const std::size_t> wanted) {
    for (std::size_t y = 0; y < wanted.size(); ++y)
        if (rows[y * (stride + 1)] > paeth)
            return false;
    constexpr std::array byStep{unfilterAll<1>, unfilterAll<2>, unfilterAll<3>, unfilterAll<4>,
                                unfilterAll<6>, unfilterAll<6>, unfilterAll<8>, unfilterAll<8>};
    byStep[step - 1](rows, stride, wanted);
    return true;
}

} // namespace cellbake::png
