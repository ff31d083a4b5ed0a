// The unit of work of search.hpp: 8x8 cells that share their outer rows and columns with the windows beside
// them. Every move lies wholly inside some window, so a window needs nothing from outside but its four edges.
#pragma once

#include <type_traits>

#include "tuned/fast_sweeping/guide.hpp"

namespace mazewalk {

constexpr int kPitch = 7;  // from one window to the next

// Totals are doubles, or whole numbers where those are exact: twice as many fit in a vector, and they add faster.
using Whole = std::int32_t;

// The total of a cell that has not been reached, and the cost of a wall. Three of them may be added.
template <class Number>
constexpr Number kUnreached = kInfinity;
template <>
inline constexpr Whole kUnreached<Whole> = 1 << 29;

// For each set of bits, kUnreached in the lanes that have one, and 0 in the others.
template <class Number, std::size_t kLanes>
constexpr auto unreached_by_bits() {
    std::array<std::array<Number, kLanes>, 1 << kLanes> table{};
    for (std::size_t at = 0; at < table.size() * kLanes; ++at) {
        table[at / kLanes][at % kLanes] = at / kLanes >> at % kLanes & 1 ? kUnreached<Number> : 0;
    }
    return table;
}

template <class Number>
auto cost_table(const Grid& grid) {
    if constexpr (std::is_same_v<Number, Whole>) {
        return grid.small_costs;
    } else {
        return grid.costs;
    }
}

template <class Number>
struct alignas(64) Window {
    Number totals[64];   // row by row, or column by column if `is_turned`
    Number edges[4][8];  // by `Move`, from the top or the left. A neighbour writes its better totals here
    Word open;           // as in a tile
    // For the falling diagonal and the rising one: a bit at the top-left cell of each 2x2 block in which it is closed.
    Word closed_corners[2];
    Word tails;  // the cells that have jumps
    Cell corner;
    Index number;
    Number key;           // under which it waits in the queue; kUnreached if it does not
    Number estimate;      // in a world with jumps or hexagons, for all its cells
    std::uint32_t exits;  // a byte for each side, with a bit for each cell that the neighbour must hear of
    int is_turned, woken_side;
    bool was_taken;
    // With a compass: the tables chosen, and once the window has been taken, what they say of the edges.
    Compass::Choice tables;
    std::uint16_t bounds[4][8];

    int slot(int row, int col) const { return is_turned ? 8 * col + row : 8 * row + col; }
    Number total(int row, int col) const { return totals[slot(row, col)]; }
};

// Of one edge.
template <class Number>
struct Change {
    unsigned lanes;  // a bit for each cell that improved
    Number key;      // the least total plus estimate among those
};

// Lowers the totals until no move inside the window improves any, and brings the four edges up to date.
template <class Number>
using Settle = void (*)(Window<Number>& window, const Grid& grid, const Tariff& tariff, const Guide& guide,
                        Change<Number>* changes);

// The code that is compiled for each width of vector.
struct WindowCode {
    Settle<double> settle;
    Settle<Whole> settle_whole;  // for whole lengths and a `share_left` of 0. With costs, every length must be 1

    // Writes 64 totals row by row, with infinity above the limit. `moves` may be null; otherwise it gets the move back
    // wherever one inside the window gives a cell its total, and kNoMove elsewhere.
    void (*read_out)(const Window<double>& window, const Grid& grid, const Tariff& tariff, double limit, double* totals,
                     std::uint8_t* moves);
};

WindowCode narrow_window_code(const Tariff& tariff);
WindowCode wide_window_code(const Tariff& tariff);

}  // namespace mazewalk
