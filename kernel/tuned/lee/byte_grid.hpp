// A part of a grid unpacked to one byte a cell, with walls all round, for searches that go cell by cell.
#pragma once

#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

class ByteGrid {
public:
    // A wall is 0 and an open cell is kOpen | kFresh. A search may use the other bits as it likes.
    static constexpr std::uint8_t kFresh = 0x80, kOpen = 0x40;

    ByteGrid(const Grid& grid, Box box, Watch& watch)
        : first_{box.first.row, box.first.col & ~7},
          // An odd number of words, so that the rows of a column do not compete for one cache set.
          stride_(((((box.last.col - first_.col) >> 3) + 2) | 1) * Index{8}) {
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
        return {std::int32_t(index / stride_ + first_.row), std::int32_t(index % stride_ + first_.col)};
    }

    // A quick `grid.flat(cell(index))`, with no division.
    auto flattener(const Grid& grid) const {
        return [first = grid.flat(first_), gain = grid.cols - stride_, per_row = 1.0 / double(stride_)](Index index) {
            return first + index + gain * static_cast<Index>((double(index) + 0.5) * per_row);
        };
    }

private:
    void unpack_row(const std::uint8_t* bits, Index words, std::uint8_t* out) const {
        for (Index word = 0; word < words; ++word)
            store_word(out + 8 * word, kBitsAsBytes[bits[8 * word]] * (kOpen | kFresh));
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
    std::uint8_t* data_;
};

}  // namespace mazewalk
