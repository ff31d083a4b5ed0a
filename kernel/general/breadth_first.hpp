// Breadth-first search in any space. cheapest.hpp says what a space provides.
#pragma once

#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// Calls `reach(cell, steps)` for each cell within the limit, and `arrive(from, to, move, is_first)` for each move
// that it tries. Returns the cells reached, as tiles.
template <class Space, class Reach, class Arrive>
std::vector<Word> breadth_first(const Space& space, const Cells& starts, Index limit, Watch& watch, Reach reach,
                                Arrive arrive) {
    const Grid grid = space.grid();
    std::vector<Word> reached(std::size_t(grid.tile_count()));
    WorkList<Cell> queue;
    const auto offer = [&queue, &grid, &arrive, seen = reached.data()](Cell from, Cell cell, int move,
                                                                       bool allowed) MAZEWALK_INLINE_LAMBDA {
        const Index tile = grid.tile_of(cell);
        const Word open = grid.tiles[tile] & Word{1} << bit_of(cell), fresh = allowed ? open & ~seen[tile] : 0;
        seen[tile] |= fresh;
        *queue.tail = cell;
        queue.tail += fresh != 0;
        arrive(from, cell, move, fresh != 0);
        return open != 0;
    };
    for (Cell start : starts) queue.make_room(1), offer(start, start, kNoMove, true);
    for (Index steps = 0; !queue.empty(); ++steps) {
        for (Index left = queue.size(); left > 0; --left) {
            const Cell cell = *queue.head++;
            reach(cell, steps);
            watch.searched(1);
            if (steps == limit) continue;
            queue.make_room(Space::kMoves);
            space.each_move(cell, [&](int move, Cell next, double, bool allowed)
                                      MAZEWALK_INLINE_LAMBDA { return offer(cell, next, move, allowed); });
            space.each_link(cell,
                            [&](Cell next, double, double) { queue.make_room(1), offer(cell, next, kLink, true); });
        }
    }
    return reached;
}

template <class Space, class Reach>
std::vector<Word> breadth_first(const Space& space, const Cells& starts, Index limit, Watch& watch, Reach reach) {
    return breadth_first(space, starts, limit, watch, reach, [](Cell, Cell, int, bool) {});
}

}  // namespace mazewalk
