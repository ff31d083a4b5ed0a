#include "core/pack.hpp"

#include "core/cpu.hpp"

namespace mazewalk {
namespace {

// One bit for each of eight bytes that is zero.
Word zero_bytes(Word bytes) {
    const Word nonzero = (((bytes & ~kRightColumn) + ~kRightColumn) | bytes) & kRightColumn;
    return ((nonzero ^ kRightColumn) >> 7) * 0x0102040810204080 >> 56;
}

Word pack_tile(const std::uint8_t* corner, Index cols, Index height, Index width) {
    Word tile = 0;
    for (Index row = 0; row < height; ++row, corner += cols) {
        Word open = 0;
        if (width == 8) {
            open = zero_bytes(load_word(corner));
        } else {
            for (Index col = 0; col < width; ++col) open |= Word{corner[col] == 0} << col;
        }
        tile |= open << (8 * row);
    }
    return tile;
}

#ifdef MAZEWALK_AVX2
// Packs a band of eight rows, four tiles at a time. Returns the columns done.
__attribute__((target("avx2"))) Index pack_band_avx2(const std::uint8_t* band, Index cols, Word* tiles) {
    const __m256i by_tile = _mm256_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15,  //
                                             0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const __m256i join_halves = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    Index col = 0;
    for (; col + 32 <= cols; col += 32) {
        int open[8];
        for (int row = 0; row < 8; ++row) {
            const auto cells = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(band + row * cols + col));
            open[row] = _mm256_movemask_epi8(_mm256_cmpeq_epi8(cells, _mm256_setzero_si256()));
        }
        const auto rows = _mm256_setr_epi32(open[0], open[1], open[2], open[3], open[4], open[5], open[6], open[7]);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(tiles + col / 8),
                            _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(rows, by_tile), join_halves));
    }
    return col;
}
#endif

}  // namespace

void pack(const std::uint8_t* walls, Index rows, Index cols, Word* tiles) {
    const Index stride = tiles_across(cols);
    std::fill_n(tiles, stride, Word{0});
    for (Index row = 0; row < rows; row += 8) {
        tiles += stride;
        tiles[0] = tiles[stride - 1] = 0;
        const std::uint8_t* band = walls + row * cols;
        const Index height = std::min<Index>(8, rows - row);
        Index col = 0;
#ifdef MAZEWALK_AVX2
        if (height == 8 && use_avx2()) col = pack_band_avx2(band, cols, tiles + 1);
#endif
        for (; col < cols; col += 8) {
            tiles[1 + col / 8] = pack_tile(band + col, cols, height, std::min<Index>(8, cols - col));
        }
    }
    std::fill_n(tiles + stride, stride, Word{0});
}

bool is_fenced(const Grid& grid) {
    const Index height = tiles_across(grid.rows), stride = grid.stride;
    const Word below = grid.rows % 8 ? ~Word{0} << (8 * (grid.rows % 8)) : 0;
    const Word beside = grid.cols % 8 ? kLeftColumn * ((0xff << (grid.cols % 8)) & 0xff) : 0;
    const Word* last_row = grid.tiles + (height - 1) * stride;
    Word stray = 0;
    for (Index col = 0; col < stride; ++col) {
        stray |= grid.tiles[col] | last_row[col] | (last_row[col - stride] & below);
    }
    for (const Word* row = grid.tiles; row < last_row; row += stride) {
        stray |= row[0] | row[stride - 1] | (row[stride - 2] & beside);
    }
    return stray == 0;
}

std::optional<Cells> differing_cells(const Grid& one, const Grid& other, Index most) {
    Cells cells;
    for (Index tile = 0, count = one.tile_count(); tile < count; ++tile) {
        for (Word bits = one.tiles[tile] ^ other.tiles[tile]; bits; bits &= bits - 1) {
            if (Index(cells.size()) == most) return std::nullopt;
            const Cell corner{std::int32_t(tile / one.stride - 1) * 8, std::int32_t(tile % one.stride - 1) * 8};
            cells.push_back(cell_at(corner, lowest_bit(bits)));
        }
    }
    for (std::int32_t row = 0; one.costs && other.costs && one.costs != other.costs && row < one.rows; ++row) {
        const double *const ours = one.costs + one.flat({row, 0}), *const theirs = other.costs + one.flat({row, 0});
        if (!std::memcmp(ours, theirs, std::size_t(one.cols) * sizeof(double))) continue;
        for (std::int32_t col = 0; col < one.cols; ++col) {
            if (ours[col] != theirs[col]) cells.push_back({row, col});
        }
        if (Index(cells.size()) > most) return std::nullopt;
    }
    return cells;
}

}  // namespace mazewalk
