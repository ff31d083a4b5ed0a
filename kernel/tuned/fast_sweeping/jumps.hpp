// The moves that lie in no window: across a joined edge, and along a link.
#pragma once

#include "spaces/grid_space.hpp"

namespace mazewalk {

// Of the 8x8 cells at this corner, as a tile: those that may have one.
inline Word jump_tails(const World& world, Cell corner) {
    Grid grid = world.blank();
    grid.tiles = world.link_tails.data();
    Word tails = world.links.empty() ? 0 : grid.block_at(corner);
    for (const std::int32_t row : {-corner.row, grid.rows - 1 - corner.row}) {
        if (world.wraps[1] && unsigned(row) < 8) tails |= Word{0xff} << 8 * row;
    }
    for (const std::int32_t col : {-corner.col, grid.cols - 1 - corner.col}) {
        if (world.wraps[2] && unsigned(col) < 8) tails |= kLeftColumn << col;
    }
    return tails;
}

// Calls `visit(code, head, cost)`.
template <class Visit>
void each_jump(const GridSpace<>& space, Cell tail, Visit visit) {
    const std::vector<Step>& steps = space.world().steps[space.world().line_of(tail)];
    space.each_move(tail, [&](int code, Cell head, double cost, bool is_allowed) {
        const Cell by = steps[std::size_t(code)].folded;
        if (is_allowed && head != Cell{tail.row + by.row, tail.col + by.col}) visit(code, head, cost);
    });
    space.each_link(tail, [&](Cell head, double cost) { visit(kLink, head, cost); });
}

}  // namespace mazewalk
