#include "tuned/bit_parallel_bfs.hpp"

#ifdef MAZEWALK_AVX2
MAZEWALK_AVX2_BEGIN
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

}  // namespace
}  // namespace mazewalk
MAZEWALK_AVX2_END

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

std::optional<Path> only_path(const std::uint8_t* walls, Index rows, Index cols, Cell start, Cell goal) {
    return small_path<true>(walls, rows, cols, start, goal);
}

}  // namespace mazewalk
#endif
