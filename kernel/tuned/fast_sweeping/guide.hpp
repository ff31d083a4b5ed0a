// A*'s estimate of the cost that is left.
#pragma once

#include "spaces/lower_bound.hpp"

namespace mazewalk {

// The landmarks' tables (index/landmarks.hpp), set for one goal. In any table, `step` times the amount by which a
// cell's entry exceeds the goal's is a lower bound on the cost between them.
struct Compass {
    static constexpr int kMostTables = 48, kTablesAtOnce = 16, kChosen = 4;
    using Choice = std::array<std::uint8_t, kChosen>;

    const std::uint16_t* samples;  // by window and table: the entry of one of its cells
    const std::uint16_t* edges;    // the same, but 32 entries each, laid out as in `Window`
    int tables;                    // a multiple of kTablesAtOnce
    double step;
    std::uint16_t at_goal[kMostTables];

    void expect(Index window) const {
        prefetch(samples + window * tables), prefetch(samples + (window + 1) * tables - 1);
    }

    // The tables that promise most at a window's sample. It starts to fetch their edges.
    Choice choose(Index window) const;

    // The highest of their bounds for each cell of the window's edges, in steps.
    void read(Index window, Choice choice, std::uint16_t* bounds) const;
};

// With a `least_cost` of 0 it estimates nothing, as in Dijkstra's algorithm.
struct Guide {
    Cell goal{-1, -1};
    double least_cost = 0;
    const Compass* compass = nullptr;
    const LowerBound* bound = nullptr;  // in a world with jumps or hexagons, where it stands in for `least_cost`

    bool has_goal() const { return goal.row >= 0; }
};

}  // namespace mazewalk
