// A row of a window in AVX2 registers. rows_portable.cpp says what each function does.
#include <cmath>

#include "core/cpu.hpp"
#include "tuned/fast_sweeping/window.hpp"

#ifdef MAZEWALK_AVX2
MAZEWALK_AVX2_BEGIN
namespace mazewalk {
namespace {

// For four bits, infinity where one is set and 0 elsewhere.
struct Penalties {
    double lanes[16][4] = {};
    constexpr Penalties() {
        for (int at = 0; at < 64; ++at) lanes[at / 4][at % 4] = at / 4 >> at % 4 & 1 ? kInfinity : 0;
    }
};
constexpr Penalties kPenalties;

struct Reals {
    using Number = double;
    __m256d low, high;

    // Left to itself, GCC copies 16 bytes at a time, which stalls the next load.
    Reals() = default;
    Reals(__m256d first, __m256d second) : low(first), high(second) {}
    Reals(const Reals& other) : low(other.low), high(other.high) {}
    void operator=(const Reals& other) { low = other.low, high = other.high; }

    static Reals all(double value) { return {_mm256_set1_pd(value), _mm256_set1_pd(value)}; }
    static Reals load(const double* from) { return {_mm256_loadu_pd(from), _mm256_loadu_pd(from + 4)}; }
    static Reals unreached_at(Word tile, int row) {
        return {_mm256_loadu_pd(kPenalties.lanes[tile >> 8 * row & 15]),
                _mm256_loadu_pd(kPenalties.lanes[tile >> (8 * row + 4) & 15])};
    }
    static Reals load(const std::uint16_t* from) {
        const __m256i whole = _mm256_cvtepu16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
        return {_mm256_cvtepi32_pd(_mm256_castsi256_si128(whole)),
                _mm256_cvtepi32_pd(_mm256_extracti128_si256(whole, 1))};
    }
    void store(double* to) const { _mm256_storeu_pd(to, low), _mm256_storeu_pd(to + 4, high); }

    Reals operator+(Reals other) const { return {low + other.low, high + other.high}; }
    Reals operator*(Reals other) const { return {low * other.low, high * other.high}; }

    __m256d middle() const { return _mm256_permute2f128_pd(low, high, 0x21); }
    __m256d ends() const { return _mm256_permute2f128_pd(high, low, 0x21); }
    Reals rotated_up() const { return {_mm256_shuffle_pd(ends(), low, 5), _mm256_shuffle_pd(middle(), high, 5)}; }
    Reals rotated_down() const { return {_mm256_shuffle_pd(low, middle(), 5), _mm256_shuffle_pd(high, ends(), 5)}; }

    Reals kept_if_below(Reals one, Reals other) const {
        const __m256d unreached = _mm256_set1_pd(kInfinity);
        return {_mm256_blendv_pd(unreached, low, _mm256_cmp_pd(one.low, other.low, _CMP_LT_OQ)),
                _mm256_blendv_pd(unreached, high, _mm256_cmp_pd(one.high, other.high, _CMP_LT_OQ))};
    }
    unsigned below(Reals other) const {
        return unsigned(_mm256_movemask_pd(_mm256_cmp_pd(low, other.low, _CMP_LT_OQ)) |
                        _mm256_movemask_pd(_mm256_cmp_pd(high, other.high, _CMP_LT_OQ)) << 4);
    }
    double least() const {
        const __m256d four = _mm256_min_pd(low, high);
        const __m128d two = _mm_min_pd(_mm256_castpd256_pd128(four), _mm256_extractf128_pd(four, 1));
        return _mm_cvtsd_f64(_mm_min_sd(two, _mm_unpackhi_pd(two, two)));
    }

    static MAZEWALK_INLINE bool are_equal(const Reals* ones, const Reals* others) {
        __m256d differences = _mm256_setzero_pd();
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) {
            differences = _mm256_or_pd(differences, _mm256_or_pd(_mm256_xor_pd(ones[row].low, others[row].low),
                                                                 _mm256_xor_pd(ones[row].high, others[row].high)));
        }
        return _mm256_testz_si256(_mm256_castpd_si256(differences), _mm256_castpd_si256(differences));
    }
    static MAZEWALK_INLINE void transpose(const Reals* from, Reals* to) {
        Reals pairs[8];
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; row += 2) {
            const Reals even = from[row], odd = from[row + 1];
            pairs[row] = {_mm256_unpacklo_pd(even.low, odd.low), _mm256_unpacklo_pd(even.high, odd.high)};
            pairs[row + 1] = {_mm256_unpackhi_pd(even.low, odd.low), _mm256_unpackhi_pd(even.high, odd.high)};
        }
        MAZEWALK_UNROLL
        for (int col = 0; col < 2; ++col) {
            const Reals a = pairs[col], b = pairs[col + 2], c = pairs[col + 4], d = pairs[col + 6];
            to[col] = {_mm256_permute2f128_pd(a.low, b.low, 0x20), _mm256_permute2f128_pd(c.low, d.low, 0x20)};
            to[col + 2] = {_mm256_permute2f128_pd(a.low, b.low, 0x31), _mm256_permute2f128_pd(c.low, d.low, 0x31)};
            to[col + 4] = {_mm256_permute2f128_pd(a.high, b.high, 0x20), _mm256_permute2f128_pd(c.high, d.high, 0x20)};
            to[col + 6] = {_mm256_permute2f128_pd(a.high, b.high, 0x31), _mm256_permute2f128_pd(c.high, d.high, 0x31)};
        }
    }
};

inline Reals min(Reals one, Reals other) {
    return {_mm256_min_pd(one.low, other.low), _mm256_min_pd(one.high, other.high)};
}
inline Reals max(Reals one, Reals other) {
    return {_mm256_max_pd(one.low, other.low), _mm256_max_pd(one.high, other.high)};
}

struct Wholes {
    using Number = Whole;
    __m256i lanes;

    Wholes() = default;
    Wholes(__m256i all_lanes) : lanes(all_lanes) {}
    Wholes(const Wholes& other) : lanes(other.lanes) {}
    void operator=(const Wholes& other) { lanes = other.lanes; }

    static Wholes all(double value) { return {_mm256_set1_epi32(Whole(value))}; }
    static Wholes load(const Whole* from) { return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from))}; }
    static Wholes load(const std::uint8_t* from) {
        return {_mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from)))};
    }
    static MAZEWALK_INLINE Wholes unreached_at(Word tile, int row) {
        static_assert(kUnreached<Whole> == 1 << 29);
        const __m256i two_rows = _mm256_set1_epi32(std::uint16_t(tile >> 16 * (row / 2)));
        const int by = 29 - 8 * (row % 2);
        const __m256i shifts = _mm256_setr_epi32(by, by - 1, by - 2, by - 3, by - 4, by - 5, by - 6, by - 7);
        return {_mm256_sllv_epi32(two_rows, shifts) & all(kUnreached<Whole>).lanes};
    }
    static Wholes load(const std::uint16_t* from) {
        return {_mm256_cvtepu16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)))};
    }
    void store(Whole* to) const { _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), lanes); }

    Wholes operator+(Wholes other) const { return {_mm256_add_epi32(lanes, other.lanes)}; }
    Wholes operator*(Wholes other) const { return {_mm256_mullo_epi32(lanes, other.lanes)}; }

    __m256i swapped() const { return _mm256_permute2x128_si256(lanes, lanes, 1); }
    Wholes rotated_up() const { return {_mm256_alignr_epi8(lanes, swapped(), 12)}; }
    Wholes rotated_down() const { return {_mm256_alignr_epi8(swapped(), lanes, 4)}; }

    Wholes kept_if_below(Wholes one, Wholes other) const {
        return {_mm256_blendv_epi8(all(kUnreached<Whole>).lanes, lanes, _mm256_cmpgt_epi32(other.lanes, one.lanes))};
    }
    unsigned below(Wholes other) const {
        return unsigned(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(other.lanes, lanes))));
    }
    Whole least() const {
        const __m128i four = _mm_min_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
        const __m128i two = _mm_min_epi32(four, _mm_shuffle_epi32(four, 0x4e));
        return _mm_cvtsi128_si32(_mm_min_epi32(two, _mm_shuffle_epi32(two, 0xb1)));
    }

    static MAZEWALK_INLINE bool are_equal(const Wholes* ones, const Wholes* others) {
        __m256i differences = _mm256_setzero_si256();
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) differences |= ones[row].lanes ^ others[row].lanes;
        return _mm256_testz_si256(differences, differences);
    }
    static MAZEWALK_INLINE void transpose(const Wholes* from, Wholes* to) {
        __m256i pairs[8], fours[8];
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; row += 2) {
            pairs[row] = _mm256_unpacklo_epi32(from[row].lanes, from[row + 1].lanes);
            pairs[row + 1] = _mm256_unpackhi_epi32(from[row].lanes, from[row + 1].lanes);
        }
        MAZEWALK_UNROLL
        for (int col = 0; col < 8; col += 2) {
            const int at = (col & 4) + (col >> 1 & 1);
            fours[col] = _mm256_unpacklo_epi64(pairs[at], pairs[at + 2]);
            fours[col + 1] = _mm256_unpackhi_epi64(pairs[at], pairs[at + 2]);
        }
        MAZEWALK_UNROLL
        for (int col = 0; col < 4; ++col) {
            to[col] = {_mm256_permute2x128_si256(fours[col], fours[col + 4], 0x20)};
            to[col + 4] = {_mm256_permute2x128_si256(fours[col], fours[col + 4], 0x31)};
        }
    }
};

inline Wholes min(Wholes one, Wholes other) { return {_mm256_min_epi32(one.lanes, other.lanes)}; }
inline Wholes max(Wholes one, Wholes other) { return {_mm256_max_epi32(one.lanes, other.lanes)}; }

#include "tuned/fast_sweeping/sweeps.hpp"

}  // namespace
}  // namespace mazewalk
MAZEWALK_AVX2_END

mazewalk::WindowCode mazewalk::avx2_window_code(const Tariff& tariff) { return code_for(tariff); }
#endif
