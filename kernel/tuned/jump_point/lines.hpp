// For each straight move, one bit at every cell where a jump must stop: at a wall, or just past the
// corner of one. The bits lie along the move, so that one word covers 56 cells.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

class JumpLines {
public:
    static constexpr int kSpan = 56;

    JumpLines(const Grid& grid, Watch& watch);

    // The lines of `grid`, from those of a grid that differs only in the `changed` cells.
    JumpLines(const JumpLines& earlier, const Grid& grid, const Cells& changed);

    // An int, so that several can be joined with & and cost one branch.
    int is_open(Cell cell) const {
        const Index at = bit_index<kRight>(cell);
        return table(kOpenTable)[at >> 3] >> (at & 7) & 1;
    }

    // The moves from `cell` to the next stop, or 0 if there is none within kSpan.
    template <int kMove>
    int to_stop(Cell cell) const {
        const Index at = bit_index<kMove>(cell);
        const std::uint8_t* byte = table(kMove) + (at >> 3);
        if constexpr (kMove == kRight || kMove == kDown) {
            const Word ahead = load_word(byte) >> (at & 7) >> 1 << 8;
            return ahead ? lowest_bit(ahead) - 7 : 0;
        } else {
            const Word ahead = load_word(byte - 7) << (8 - (at & 7)) >> 8;
            return ahead ? kSpan - highest_bit(ahead) : 0;
        }
    }

private:
    // Lines include the ring of wall tiles, which also leaves room for a load at either end.
    template <int kMove>
    Index bit_index(Cell cell) const {
        const Index row = Index{cell.row} + 8, col = Index{cell.col} + 8;
        return kMove == kLeft || kMove == kRight ? row * row_bits_ + col : col * col_bits_ + row;
    }

    // A table of stops for each straight move, and then the open cells. One block, so that a copy is quick.
    static constexpr int kOpenTable = 4;
    const std::uint8_t* table(int number) const { return tables_.data() + number * table_bytes_; }
    std::uint8_t* table(int number) { return tables_.data() + number * table_bytes_; }

    void set_bit(int number, Index at, bool value);
    template <int kMove>
    void update_stop(const Grid& grid, Cell cell);

    Index row_bits_, col_bits_, table_bytes_;
    std::vector<std::uint8_t> tables_;
};

}  // namespace mazewalk
