#include "tuned/bit_parallel_bfs.hpp"

#include <cmath>

#ifdef MAZEWALK_AVX2
MAZEWALK_X86_BEGIN("avx2")
namespace mazewalk {
namespace {

// A bit for each of 32x32 cells. Part k holds rows k, k + 4 and so on, so the row above is mostly just another part.
union Plane {
    __m256i parts[4];
    std::uint32_t words[32];

    std::uint32_t& row(Index number) { return words[number % 4 * 8 + number / 4]; }

    // For each cell of a part, its neighbour's bit.
    MAZEWALK_INLINE __m256i beside(int part, int move) const {
        if (move == kLeft) return _mm256_slli_epi32(parts[part], 1);
        if (move == kRight) return _mm256_srli_epi32(parts[part], 1);
        if (move == kUp) {
            return part > 0 ? parts[part - 1]
                            : _mm256_alignr_epi8(parts[3], _mm256_permute2x128_si256(parts[3], parts[3], 0x08), 12);
        }
        return part < 3 ? parts[part + 1]
                        : _mm256_alignr_epi8(_mm256_permute2x128_si256(parts[0], parts[0], 0x81), parts[0], 4);
    }
};

void read_open_cells(const std::uint8_t* walls, Index rows, Index cols, Plane& open) {
    const auto inside = std::uint32_t((Word{1} << cols) - 1);
    for (Index row = 0; row < rows; ++row) {
        // The last rows are read from further back, so as to stay within the array.
        const Index first = std::min(row * cols, rows * cols - kWaveSide);
        const __m256i cells = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(walls + first));
        const auto bits = std::uint32_t(_mm256_movemask_epi8(_mm256_cmpeq_epi8(cells, _mm256_setzero_si256())));
        open.row(row) = bits >> (row * cols - first) & inside;
    }
}

MAZEWALK_INLINE void advance(Plane& wave, Plane& unseen) {
    __m256i next[4];
    MAZEWALK_UNROLL
    for (int part = 0; part < 4; ++part) {
        next[part] = ((wave.beside(part, kLeft) | wave.beside(part, kRight)) |
                      (wave.beside(part, kUp) | wave.beside(part, kDown))) &
                     unseen.parts[part];
    }
    MAZEWALK_UNROLL
    for (int part = 0; part < 4; ++part) wave.parts[part] = next[part], unseen.parts[part] ^= next[part];
}

// All ones in the byte of each bit that is set.
MAZEWALK_INLINE __m256i as_bytes(std::uint32_t bits) {
    const __m256i quarters = _mm256_setr_epi64x(0, kLeftColumn, 2 * kLeftColumn, 3 * kLeftColumn);
    const __m256i each = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32(int(bits)), quarters) & each, each);
}

// For each cell that was seen, the offset to the first neighbour that is one step closer.
// Neighbours differ by one step, so the two lowest bits of their steps tell which is closer.
MAZEWALK_INLINE void point_back(const Plane& seen, const Plane& second_bits, Cell start, Index rows,
                                std::int8_t* offsets) {
    Plane sideways, forward;  // the two bits of the move
    MAZEWALK_UNROLL
    for (int part = 0; part < 4; ++part) {
        const __m256i odd = _mm256_set1_epi32(int(0xaaaaaaaa >> ((part + start.row + start.col) & 1)));
        __m256i closer[3];
        MAZEWALK_UNROLL
        for (int move = 0; move < 3; ++move) {
            closer[move] = seen.beside(part, move) & (second_bits.beside(part, move) ^ second_bits.parts[part] ^ odd);
        }
        sideways.parts[part] = ~closer[kUp] & (closer[kLeft] | ~closer[kDown]);
        forward.parts[part] = ~(closer[kUp] | closer[kLeft]);
    }
    for (Index row = 0; row < rows; ++row) {
        const __m256i length =
            _mm256_blendv_epi8(_mm256_set1_epi8(-kWaveSide), _mm256_set1_epi8(-1), as_bytes(sideways.row(row)));
        const __m256i sign = as_bytes(forward.row(row)) | _mm256_set1_epi8(1);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(offsets + row * kWaveSide), _mm256_sign_epi8(length, sign));
    }
}

MAZEWALK_INLINE void keep_branch() { asm volatile(""); }

// Cells minus joins. Each connected part adds 1, and each loop takes 1 away.
Index parts_minus_loops(const Plane& cells) {
    Index count = 0;
    for (int part = 0; part < 4; ++part) {
        const __m256i own = cells.parts[part],
                      sets[] = {own, own & cells.beside(part, kUp), own & cells.beside(part, kLeft)};
        Word words[12];
        std::memcpy(words, sets, sizeof words);
        for (int at = 0; at < 12; ++at) count += (at < 4 ? 1 : -1) * __builtin_popcountll(words[at]);
    }
    return count;
}

// Writes the moves back from the goal and returns their number, or -1.
template <bool kWantsNoLoop>
Index search(const std::uint8_t* walls, Index rows, Index cols, Cell start, Cell goal, std::uint8_t* moves) {
    Plane open{}, first{}, last{};
    read_open_cells(walls, rows, cols, open);
    if (kWantsNoLoop && parts_minus_loops(open) < 1) return -1;
    first.row(start.row) = 1u << start.col, last.row(goal.row) = 1u << goal.col;
    Plane wave, unseen, second_bits;
    MAZEWALK_UNROLL
    for (int part = 0; part < 4; ++part) {
        wave.parts[part] = first.parts[part], unseen.parts[part] = open.parts[part] ^ first.parts[part];
        second_bits.parts[part] = _mm256_setzero_si256();
    }
    for (__m256i missing = _mm256_set1_epi32(1); kWantsNoLoop || !_mm256_testz_si256(missing, missing);) {
        const __m256i moving = (wave.parts[0] | wave.parts[1]) | (wave.parts[2] | wave.parts[3]);
        if (_mm256_testz_si256(moving, moving)) break;
        MAZEWALK_UNROLL
        for (int step = 1; step <= 8; ++step) {
            advance(wave, unseen);
            // A cell's bit flips after each odd step that has not reached it.
            MAZEWALK_UNROLL
            for (int part = 0; part < 4; ++part) {
                if (step & 1) second_bits.parts[part] ^= unseen.parts[part];
            }
        }
        missing = _mm256_setzero_si256();
        MAZEWALK_UNROLL
        for (int part = 0; part < 4; ++part) missing |= unseen.parts[part] & last.parts[part];
    }
    MAZEWALK_UNROLL
    for (int part = 0; part < 4; ++part) open.parts[part] ^= unseen.parts[part];
    if (!(open.row(goal.row) >> goal.col & 1) || (kWantsNoLoop && parts_minus_loops(open) < 1)) return -1;
    std::int8_t offsets[kWaveSide * kWaveSide];
    point_back(open, second_bits, start, rows, offsets);
    Index count = 0;
    for (Index at = goal.row * kWaveSide + goal.col, end = start.row * kWaveSide + start.col; at != end;) {
        const Index offset = offsets[at];
        moves[count] = moves[count + 1] = std::uint8_t((offset & 1) | (~offset >> 6 & 2));
        ++count, at += offset;
        // In a maze of rooms the moves come in pairs. The processor guesses that, and need not wait for the second.
        if (offsets[at] == offset && at != end) ++count, at += offset, keep_branch();
    }
    return count;
}

// The cells of one colour of a chessboard: 16 bits for each of the even rows, and for each of the odd rows.
// A wave is all of one colour, so it takes half the work of a whole plane.
union Colour {
    __m256i parts[2];
    std::uint16_t words[32];

    std::uint16_t& row(Index number) { return words[number % 2 * 16 + number / 2]; }
};

std::uint16_t even_bits(std::uint32_t bits) {
    bits &= 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333, bits = (bits | bits >> 2) & 0x0f0f0f0f,
    bits = (bits | bits >> 4) & 0x00ff00ff;
    return std::uint16_t(bits | bits >> 8);
}

// To the other colour. `kEven` says whether the wave's even rows hold the even columns.
template <bool kEven>
MAZEWALK_INLINE void advance(Colour& wave, Colour& unseen) {
    const __m256i even = wave.parts[0], odd = wave.parts[1];
    const __m256i above = _mm256_alignr_epi8(odd, _mm256_permute2x128_si256(odd, odd, 0x08), 14);
    const __m256i below = _mm256_alignr_epi8(_mm256_permute2x128_si256(even, even, 0x81), even, 2);
    const __m256i both = even | odd;
    wave.parts[0] =
        (both | (kEven ? _mm256_srli_epi16(even, 1) : _mm256_slli_epi16(even, 1)) | above) & unseen.parts[0];
    wave.parts[1] = (both | (kEven ? _mm256_slli_epi16(odd, 1) : _mm256_srli_epi16(odd, 1)) | below) & unseen.parts[1];
    unseen.parts[0] ^= wave.parts[0], unseen.parts[1] ^= wave.parts[1];
}

constexpr int kPairBits = 9;

// Counts the pairs of steps to each cell in Gray code, in which counting flips only one bit. `kEven` is the start's.
template <bool kEven>
MAZEWALK_INLINE void count_pairs(Colour wave, Colour* left, Colour (*bits)[2]) {
    Colour own = left[!kEven], other = left[kEven];
    for (unsigned pairs = 1; !_mm256_testz_si256(wave.parts[0] | wave.parts[1], wave.parts[0] | wave.parts[1]);
         ++pairs) {
        advance<kEven>(wave, other);
        Colour* const flipped = bits[__builtin_ctz(pairs)];
        MAZEWALK_UNROLL
        for (int part = 0; part < 2; ++part)
            flipped[!kEven].parts[part] ^= own.parts[part], flipped[kEven].parts[part] ^= other.parts[part];
        advance<!kEven>(wave, own);
    }
    left[!kEven] = own, left[kEven] = other;
}

void map(const std::uint8_t* walls, Index rows, Index cols, Cell start, float* steps) {
    Plane open{};
    read_open_cells(walls, rows, cols, open);
    Colour floor[2] = {}, first{}, bits[kPairBits + 1][2] = {};
    for (Index row = 0; row < rows; ++row) {
        for (Index odd : {0, 1}) floor[(row + odd) % 2].row(row) = even_bits(open.row(row) >> odd);
    }
    const int colour = (start.row + start.col) % 2;
    Colour left[] = {floor[0], floor[1]};
    left[colour].row(start.row) ^= first.row(start.row) = std::uint16_t(1u << start.col / 2);
    colour ? count_pairs<false>(first, left, bits) : count_pairs<true>(first, left, bits);
    for (int each = 0; each < 2; ++each) {
        for (int part = 0; part < 2; ++part) {
            for (int bit = kPairBits - 1; bit-- > 0;) bits[bit][each].parts[part] ^= bits[bit + 1][each].parts[part];
            bits[kPairBits][each].parts[part] = ~floor[each].parts[part] | left[each].parts[part];
        }
    }
    const __m256i places =
        _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, -32768);
    for (Index row = 0; row < rows; ++row) {
        // A whole vector's worth is written, which the next row covers again. Near the end there is no room for that.
        float spare[kWaveSide];
        float* const out = (rows - row) * cols >= kWaveSide ? steps + row * cols : spare;
        __m256i counts[2];  // of the even columns, and of the odd
        MAZEWALK_UNROLL
        for (Index odd = 0; odd < 2; ++odd) {
            const Index each = (row + odd) % 2;
            __m256i count = _mm256_setzero_si256();
            MAZEWALK_UNROLL
            for (int bit = kPairBits; bit >= 0; --bit) {
                const __m256i set = _mm256_set1_epi16(short(bits[bit][each].row(row))) & places;
                count = _mm256_sub_epi16(_mm256_add_epi16(count, count), _mm256_cmpeq_epi16(set, places));
            }
            counts[odd] = _mm256_add_epi16(count, count) | _mm256_set1_epi16(each != colour);
        }
        const __m256i halves[] = {_mm256_unpacklo_epi16(counts[0], counts[1]),
                                  _mm256_unpackhi_epi16(counts[0], counts[1])};
        MAZEWALK_UNROLL
        for (int eight = 0; eight < 4; ++eight) {
            const __m256i half = halves[eight % 2];
            const __m256 values = _mm256_cvtepi32_ps(
                _mm256_cvtepu16_epi32(eight < 2 ? _mm256_castsi256_si128(half) : _mm256_extracti128_si256(half, 1)));
            const __m256 is_out = _mm256_cmp_ps(values, _mm256_set1_ps(2 << kPairBits), _CMP_GE_OQ);
            _mm256_storeu_ps(out + 8 * eight, _mm256_blendv_ps(values, _mm256_set1_ps(HUGE_VALF), is_out));
        }
        if (out == spare) std::copy_n(spare, cols, steps + row * cols);
    }
}

}  // namespace
}  // namespace mazewalk
MAZEWALK_X86_END

namespace mazewalk {

template <bool kWantsNoLoop>
static std::optional<Path> small_path(const std::uint8_t* walls, Index rows, Index cols, Cell start, Cell goal) {
    std::uint8_t moves[kWaveSide * kWaveSide + 1];
    const Index count = search<kWantsNoLoop>(walls, rows, cols, start, goal, moves);
    return count < 0 ? std::nullopt : std::optional(Path{goal, {moves, moves + count}});
}

std::optional<Path> bit_parallel_path(const std::uint8_t* walls, Index rows, Index cols, Cell start, Cell goal) {
    return small_path<false>(walls, rows, cols, start, goal);
}

void bit_parallel_map(const std::uint8_t* walls, Index rows, Index cols, Cell start, float* steps) {
    map(walls, rows, cols, start, steps);
}

std::optional<Path> only_path(const std::uint8_t* walls, Index rows, Index cols, Cell start, Cell goal) {
    return small_path<true>(walls, rows, cols, start, goal);
}

}  // namespace mazewalk
#endif
