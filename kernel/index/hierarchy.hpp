// Paths through a contraction hierarchy (contraction.hpp) of the walls' corners (corners.hpp).
//
// A query joins each end to the corners in its sight, and searches upwards from both until they meet.
#pragma once

#include <optional>

#include "index/corners.hpp"

namespace mazewalk {

class Hierarchy {
public:
    // Nothing if it would take too long or too much memory. With a `diagonal_cost` of 0, for four moves, also nothing
    // unless the maze has no loops: only then is the path sure to be the canonical one.
    static std::optional<std::vector<char>> make(const Grid& grid, double diagonal_cost, Watch& watch);

    Hierarchy(const Grid& grid, double diagonal_cost, Span<char> block);

    std::optional<Path> path(Cell start, Cell goal, Watch& watch) const;

    // Nodes are numbered in rising order, and an arc leads from its node to a higher one.
    struct Arc {
        double length;
        std::int32_t from, to;
    };
    struct Detail {
        std::int32_t halves[2];  // of a shortcut: the arcs from the node that it skips to `from` and to `to`. Or -1
        std::uint32_t first_move, steps;  // in `moves_`, where a short arc is spelled out. Otherwise both are 0
    };

private:
    void unpack(std::int32_t arc, bool is_rising, std::vector<std::uint8_t>& moves) const;

    const Grid grid_;
    const double diagonal_cost_;
    Span<Outlook> outlooks_;
    Span<Cell> cells_;               // by node
    Span<std::int32_t> first_arcs_;  // by node, and then their count
    Span<Arc> arcs_;
    Span<Detail> details_;
    Span<std::uint8_t> moves_;
};

}  // namespace mazewalk
