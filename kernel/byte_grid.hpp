// A part of a grid unpacked to one byte a cell, with walls all round, for searches that go cell by cell.
#pragma once

#include <array>

#include "scratch.hpp"
#include "watch.hpp"

namespace mazewalk {

class ByteGrid {
public:
    // A wall is 0 and an open cell is kOpen | kFresh. A search may use the other bits as it likes.
    static constexpr std::uint8_t kFresh = 0x80, kOpen = 0x40;

    ByteGrid(const Grid& grid, Box box, Watch& watch)
        : first_{box.first.row, box.first.col & ~7},
          // An odd number of words, so that the rows of a column do not compete for one cache set.
          stride_(((((box.last.col - first_.col) >> 3) + 2) | 1) * Index{8}),
          per_row_(1.0 / static_cast<double>(stride_)) {
        const Index height = Index{box.last.row} - first_.row + 1, words = ((box.last.col - first_.col) >> 3) + 1;
        memory_->cells.fit((height + 2) * stride_ + 8);
        std::fill_n(memory_->cells.data(), stride_ + 8, std::uint8_t{0});
        data_ = memory_->cells.data() + stride_ + 8;
        std::fill_n(data_ + height * stride_, stride_, std::uint8_t{0});
        for (std::int32_t row = first_.row; row <= box.last.row; ++row) {
            const auto* bits = reinterpret_cast<const std::uint8_t*>(grid.tiles + grid.tile_of({row, first_.col}));
            unpack_row(bits + (row & 7), words, data_ + (row - first_.row) * stride_);
            watch.searched(words / 8 + 1);
        }
    }

    std::uint8_t* data() const { return data_; }
    Index stride() const { return stride_; }
    Index offset(int move) const { return kRowStep[move] * stride_ + kColStep[move]; }
    Index index(Cell cell) const { return (cell.row - first_.row) * stride_ + cell.col - first_.col; }
    Cell cell(Index index) const {
        const auto row = static_cast<Index>((static_cast<double>(index) + 0.5) * per_row_);  // faster than dividing
        return {std::int32_t(row + first_.row), std::int32_t(index - row * stride_ + first_.col)};
    }

private:
    void unpack_row(const std::uint8_t* bits, Index words, std::uint8_t* out) const {
        static constexpr auto kBytes = [] {
            std::array<Word, 256> table{};
            for (std::size_t byte = 0; byte < 256; ++byte) {
                for (int bit = 0; bit < 8; ++bit) table[byte] |= Word((byte >> bit & 1) * (kOpen | kFresh)) << 8 * bit;
            }
            return table;
        }();
        for (Index word = 0; word < words; ++word) store_word(out + 8 * word, kBytes[bits[8 * word]]);
        std::fill(out + 8 * words, out + stride_, std::uint8_t{0});
    }

    struct Memory {
        Zeroed<std::uint8_t> cells;
        std::size_t bytes() const { return cells.bytes(); }
        void tidy() {}
    };
    Lease<Memory> memory_;
    Cell first_;
    Index stride_;
    double per_row_;
    std::uint8_t* data_;
};

}  // namespace mazewalk
