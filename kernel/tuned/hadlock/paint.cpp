#include "tuned/hadlock/paint.hpp"

#include <utility>

#include "core/cpu.hpp"

namespace mazewalk {
namespace {

using Shades = Painter::Shades;

void mark_portably(Shades& shades, Word cells, std::uint8_t shade) {
    for (int row = 0; row < 8; ++row, cells >>= 8) {
        store_word(shades.cells + 8 * row, load_word(shades.cells + 8 * row) | kBitsAsBytes[cells & 0xff] * shade);
    }
}

// `offset` is the tile's corner, counted from the start. A cell's distance is its Manhattan distance
// plus twice its shade plus `extra`.
void write_portably(const Shades& shades, Cell offset, std::int32_t extra, bool is_first, std::int32_t* out, Index cols,
                    Cell size) {
    for (int row = 0; row < size.row; ++row) {
        for (int col = 0; col < size.col; ++col) {
            const int shade = shades.cells[8 * row + col];
            std::int32_t& steps = out[row * cols + col];
            steps = shade      ? extra + 2 * shade + std::abs(offset.row + row) + std::abs(offset.col + col)
                    : is_first ? -1
                               : steps;
        }
    }
}

#ifdef MAZEWALK_AVX2
__attribute__((target("avx2"))) void mark_avx2(Shades& shades, Word cells, std::uint8_t shade) {
    const __m256i bits = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
    const __m256i all = _mm256_set1_epi64x(static_cast<long long>(cells));
    constexpr long long kRow = kLeftColumn;
    for (int half = 0; half < 2; ++half) {
        const long long top = 4 * half * kRow;
        const __m256i rows =
            _mm256_shuffle_epi8(all, _mm256_setr_epi64x(top, top + kRow, top + 2 * kRow, top + 3 * kRow));
        const __m256i chosen = _mm256_cmpeq_epi8(_mm256_and_si256(rows, bits), bits);
        auto* line = reinterpret_cast<__m256i*>(shades.cells + 32 * half);
        const __m256i added = _mm256_and_si256(chosen, _mm256_set1_epi8(static_cast<char>(shade)));
        _mm256_storeu_si256(line, _mm256_or_si256(_mm256_loadu_si256(line), added));
    }
}

__attribute__((target("avx2"))) void write_avx2(const Shades& shades, Cell offset, std::int32_t extra, bool is_first,
                                                std::int32_t* out, Index cols, Cell) {
    const __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i across = _mm256_abs_epi32(_mm256_add_epi32(lanes, _mm256_set1_epi32(offset.col)));
    for (int row = 0; row < 8; ++row) {
        const __m256i shade =
            _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(shades.cells + 8 * row)));
        const __m256i plain = _mm256_add_epi32(across, _mm256_set1_epi32(extra + std::abs(offset.row + row)));
        const __m256i steps = _mm256_add_epi32(plain, _mm256_add_epi32(shade, shade));
        // A blend, because masked stores are slow on several AMD processors.
        auto* line = reinterpret_cast<__m256i*>(out + row * cols);
        const __m256i blank = _mm256_cmpeq_epi32(shade, _mm256_setzero_si256());
        _mm256_storeu_si256(line, _mm256_blendv_epi8(steps, is_first ? blank : _mm256_loadu_si256(line), blank));
    }
}
#else
constexpr auto mark_avx2 = mark_portably;
constexpr auto write_avx2 = write_portably;
#endif

}  // namespace

Painter::Painter(const Grid& grid, Cell start, std::int32_t* steps)
    : grid_(grid),
      start_(start),
      steps_(steps),
      vectors_(use_avx2()),
      mark_(vectors_ ? mark_avx2 : mark_portably),
      written_(std::size_t(grid.tile_count())) {
    memory_->shades.fit(grid.tile_count());
    memory_->first_levels.fit(grid.tile_count());
}

void Painter::write(Index tile, Cell corner, std::int32_t first_level) {
    Shades& shades = memory_->shades[tile];
    Word any = 0;
    for (int row = 0; row < 8; ++row) any |= load_word(shades.cells + 8 * row);
    const bool is_first = !written_[std::size_t(tile)];
    if (!any && !(is_first && is_finishing_)) return;
    written_[std::size_t(tile)] = true;
    const Cell size{std::min(8, grid_.rows - corner.row), std::min(8, grid_.cols - corner.col)};
    (vectors_ && size == Cell{8, 8} ? write_avx2 : write_portably)(
        shades, {corner.row - start_.row, corner.col - start_.col}, 2 * first_level - 2, is_first,
        steps_ + grid_.flat(corner), grid_.cols, size);
    shades = {};
}

void Painter::finish(Watch& watch) {
    is_finishing_ = true;
    for (std::int32_t row = 0; row < grid_.rows; row += 8) {
        Index tile = grid_.tile_of({row, 0});
        for (std::int32_t col = 0; col < grid_.cols; col += 8, ++tile)
            write(tile, {row, col}, std::exchange(memory_->first_levels[tile], 0));
        watch.searched(grid_.stride);
    }
}

}  // namespace mazewalk
