// A flat square grid as a space. general/cheapest.hpp says what a space provides.
#pragma once

#include "core/grid.hpp"

namespace mazewalk {

template <bool kDiagonal>
class SquareSpace {
public:
    static constexpr int kMoves = kDiagonal ? 8 : 4;
    static constexpr bool kHasLinks = false;

    SquareSpace(const Grid& grid, Rules rules) : grid_(grid), rules_(rules) {}

    const Grid& grid() const { return grid_; }
    static Cell predecessor(Cell cell, int move) { return after(cell, move ^ 2); }
    static double shortest_move() { return 1; }

    template <class Price>
    MAZEWALK_INLINE void each_move(Cell cell, Price price) const {
        unsigned open = 0;
        MAZEWALK_UNROLL
        for (int move = 0; move < 4; ++move) open |= unsigned{price(move, after(cell, move), 1, true)} << move;
        if constexpr (kDiagonal) {
            MAZEWALK_UNROLL
            for (int side = 0; side < 4; ++side) {
                const int open_sides = (open >> side & 1) + (open >> ((side + 1) & 3) & 1);
                price(4 + side, after(cell, 4 + side), rules_.diagonal_cost, open_sides >= rules_.open_sides);
            }
        }
    }

    struct Bound {
        Box box;
        double least_cost, diagonal_saving;

        double operator()(Cell cell) const {
            const int rows = std::max(box.first.row - cell.row, 0) + std::max(cell.row - box.last.row, 0);
            const int cols = std::max(box.first.col - cell.col, 0) + std::max(cell.col - box.last.col, 0);
            return least_cost * (double(Index{rows} + cols) - (kDiagonal ? diagonal_saving * std::min(rows, cols) : 0));
        }
    };
    Bound bound_to(Box goals) const { return {goals, grid_.least_cost, 2 - rules_.diagonal_cost}; }

private:
    const Grid grid_;
    const Rules rules_;
};

}  // namespace mazewalk
