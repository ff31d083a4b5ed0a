// The corners of the walls, as a graph (a subgoal graph: Uras, Koenig and Hernández, 2013).
//
// With eight moves, no costs and no corner cutting, some shortest path bends only at the cells that lie diagonally off
// a wall's corner. From one of those to the next, its diagonal and straight moves may come in any order.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"
#include "index/packing.hpp"

namespace mazewalk {

struct Outlook {
    // For each straight move: twice the steps to the next corner, plus 1; or twice the steps to a wall, if that is
    // first.
    std::uint16_t stops[4];
    std::int32_t corner;      // its number, or -1 if the cell is none
    std::uint32_t diagonals;  // a bit for each that may be taken
};

constexpr Index kLongestOutlook = 32767;

// Numbers the corners in row order.
std::vector<Outlook> find_corners(const Grid& grid, Cells& corners, Watch& watch);

// Calls `visit(corner, straights, diagonals)` for each corner that no other lies on the way to.
template <class Visit>
void each_corner_in_sight(const Outlook* from, Index cols, Visit visit) {
    const auto offset = [cols](int move) { return kRowStep[move] * cols + kColStep[move]; };
    for (int move = 0; move < 4; ++move) {
        if (const int stop = from->stops[move]; stop & 1) visit(from[stop / 2 * offset(move)].corner, stop / 2, 0);
    }
    MAZEWALK_UNROLL
    for (int side = 0; side < 4; ++side) {
        const int moves[] = {side, (side + 1) & 3};
        int nearest[] = {from->stops[moves[0]] / 2, from->stops[moves[1]] / 2};
        const Outlook* here = from;
        for (int diagonals = 1; here->diagonals >> side & 1; ++diagonals) {
            here += offset(4 + side);
            if (here->corner >= 0) {
                visit(here->corner, 0, diagonals);
                break;
            }
            for (int turn = 0; turn < 2; ++turn) {
                // A line that runs past the stop of an earlier one has passed a corner, or can go by way of one.
                const int stop = here->stops[moves[turn]], straights = stop / 2;
                if (stop & 1 && straights < nearest[turn])
                    visit(here[straights * offset(moves[turn])].corner, straights, diagonals);
                nearest[turn] = std::min(nearest[turn], straights);
            }
        }
    }
}

// The moves from one cell to another, with the diagonals first.
struct Stroke {
    Stroke(Cell from, Cell to) {
        const Index rows = gap(from.row, to.row), cols = gap(from.col, to.col);
        const bool is_down = to.row > from.row, is_right = to.col > from.col;
        diagonal = is_down ? is_right ? kDownRight : kDownLeft : is_right ? kUpRight : kUpLeft;
        straight = rows > cols ? is_down ? kDown : kUp : is_right ? kRight : kLeft;
        diagonals = std::min(rows, cols), straights = gap(rows, cols);
    }
    void append_to(std::vector<std::uint8_t>& moves) const {
        moves.insert(moves.end(), std::size_t(diagonals), diagonal);
        moves.insert(moves.end(), std::size_t(straights), straight);
    }
    std::uint8_t diagonal, straight;
    Index diagonals, straights;
};

// Whether no wall is in the way.
bool is_clear(const Outlook* from, Index cols, const Stroke& stroke);

}  // namespace mazewalk
