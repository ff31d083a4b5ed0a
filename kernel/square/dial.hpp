// Dial's algorithm: four moves and small whole costs, with one bucket for each total.
//
// A cell costs the same from every side, so the first neighbour to reach it has found its cheapest
// path. That makes this several times faster a cell than A*, though it spreads in all directions.
#pragma once

#include <optional>

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

class Dial {
public:
    Dial(const Grid& grid, Watch& watch);

    // False if the costs are not all whole and small, or the grid is too large.
    bool usable() const { return !costs_.empty(); }

    std::optional<Path> path(const Cells& starts, Cell goal, Watch& watch) const;

    // For both, `totals` must be filled with infinity. `flow` gives each cell's cost and move to its closest goal.
    void map(const Cells& starts, double* totals, Watch& watch) const;
    void flow(const Cells& goals, double* totals, std::uint8_t* moves, Watch& watch) const;

private:
    template <class Take>
    void spread(const Cells& starts, bool pays_for_start, Watch& watch, Take take) const;
    Index index(Cell cell) const { return (cell.row + 1) * stride_ + cell.col; }

    Index cols_, stride_;
    std::vector<std::uint8_t> costs_;  // 0 for a wall, and all round
};

}  // namespace mazewalk
