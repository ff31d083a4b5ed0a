// Carves a depth-first maze.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// `walls` has 2 * rows + 1 by 2 * cols + 1 cells, all 1. `dice` has one random byte for each room.
inline void carve(std::uint8_t* walls, std::int32_t rows, std::int32_t cols, const std::uint8_t* dice, Watch& watch) {
    const Index width = 2 * Index{cols} + 1;
    const auto wall = [=](Cell room) { return walls + (2 * Index{room.row} + 1) * width + 2 * Index{room.col} + 1; };
    Cells trail{{0, 0}};
    *wall({0, 0}) = 0;
    for (Index carved = 1; carved < Index{rows} * cols && !trail.empty();) {
        const Cell room = trail.back();
        Cell choices[4];
        int count = 0;
        for (int move = 0; move < 4; ++move) {
            const Cell next = after(room, move);
            if (next.row >= 0 && next.row < rows && next.col >= 0 && next.col < cols && *wall(next)) {
                choices[count++] = next;
            }
        }
        watch.searched(1);
        if (count == 0) {
            trail.pop_back();
            continue;
        }
        const Cell next = choices[dice[carved++] % count];
        *wall(next) = *(wall(room) + (wall(next) - wall(room)) / 2) = 0;
        trail.push_back(next);
    }
}

}  // namespace mazewalk
