// A flat square grid as a space. general/cheapest.hpp says what a space provides.
#pragma once

#include "core/grid.hpp"

namespace mazewalk {

template <bool kDiagonal>
class SquareSpace {
public:
    static constexpr int kMoves = kDiagonal ? 8 : 4;

    SquareSpace(const Grid& grid, Rules rules) : grid_(grid), rules_(rules) {}

    const Grid& grid() const { return grid_; }
    static Cell successor(Cell cell, int move) { return after(cell, move); }
    static int way_back(int move) { return move ^ 2; }

    template <class Price>
    MAZEWALK_INLINE void each_move(Price price) const {
        unsigned open = 0;
        for (int move : {kUp, kLeft, kDown, kRight}) open |= unsigned{price(move, 1, true)} << move;
        if constexpr (kDiagonal) {
            for (int side : {kUp, kLeft, kDown, kRight}) {
                const int open_sides = (open >> side & 1) + (open >> ((side + 1) & 3) & 1);
                price(4 + side, rules_.diagonal_cost, open_sides >= rules_.open_sides);
            }
        }
    }

    double lower_bound(Cell cell, const Box& box) const {
        const int rows = std::max(box.first.row - cell.row, 0) + std::max(cell.row - box.last.row, 0);
        const int cols = std::max(box.first.col - cell.col, 0) + std::max(cell.col - box.last.col, 0);
        const double saving = kDiagonal ? (2 - rules_.diagonal_cost) * std::min(rows, cols) : 0;
        return double(Index{rows} + cols) - saving;
    }

private:
    const Grid grid_;
    const Rules rules_;
};

}  // namespace mazewalk
