// The queries of a puzzle, each by A* over its states. Ends are open cells.
#pragma once

#include "core/puzzle.hpp"
#include "core/watch.hpp"
#include "core/world.hpp"

namespace mazewalk {

struct PuzzleQuery {
    const Grid& grid;
    const World& world;
    const Puzzle& puzzle;
    const Cells& starts;
    Watch& watch;

    // With its cost. `bound` may be null.
    std::optional<std::pair<Path, double>> path(const CellSet& goals, const KeyBound* bound) const;

    // The least cost of being in each cell, in any state.
    void cost_map(double limit, double* totals) const;

    // The least cost of a whole route through each cell.
    void costs_through(const CellSet& goals, double* totals) const;
};

}  // namespace mazewalk
