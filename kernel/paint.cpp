#include "paint.hpp"

#include "cpu.hpp"

namespace mazewalk {
namespace {

#ifdef MAZEWALK_AVX2
// `offset` is the tile's corner, counted from the start.
__attribute__((target("avx2"))) void paint_avx2(std::int32_t* out, Index cols, Cell offset, Word cells,
                                                std::int32_t extra) {
    const __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i to_sign = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
    const __m256i across = _mm256_abs_epi32(_mm256_add_epi32(lanes, _mm256_set1_epi32(offset.col)));
    for (int row = 0; row < 8; ++row, cells >>= 8, out += cols) {
        const __m256i steps = _mm256_add_epi32(across, _mm256_set1_epi32(extra + std::abs(offset.row + row)));
        const __m256i chosen = _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(cells & 0xff)), to_sign);
        // A blend, because masked stores are slow on several AMD processors.
        float* line = reinterpret_cast<float*>(out);
        _mm256_storeu_ps(line, _mm256_blendv_ps(_mm256_loadu_ps(line), _mm256_castsi256_ps(steps),
                                                _mm256_castsi256_ps(chosen)));
    }
}
#endif

}  // namespace

Painter::Painter(const Grid& grid, Cell start, std::int32_t* steps)
    : grid_(grid), start_(start), steps_(steps), vectors_(use_avx2()) {}

void Painter::paint(Cell corner, Word cells, std::int32_t extra) const {
    std::int32_t* out = steps_ + grid_.flat(corner);
    const Index cols = grid_.cols;
    const Cell offset{corner.row - start_.row, corner.col - start_.col};
    if (vectors_ && grid_.contains({corner.row + 7, corner.col + 7})) {
#ifdef MAZEWALK_AVX2
        return paint_avx2(out, cols, offset, cells, extra);
#endif
    }
    for (; cells; cells &= cells - 1) {
        const int row = lowest_bit(cells) >> 3, col = lowest_bit(cells) & 7;
        out[row * cols + col] = extra + std::abs(offset.row + row) + std::abs(offset.col + col);
    }
}

}  // namespace mazewalk
