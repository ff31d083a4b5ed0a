// Breadth-first search in any space. cheapest.hpp says what a space provides.
#pragma once

#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// Calls `reach(cell, steps)` for each cell within the limit. Returns those cells as tiles.
template <class Space, class Reach>
std::vector<Word> breadth_first(const Space& space, const Cells& starts, Index limit, Watch& watch, Reach reach) {
    const Grid grid = space.grid();
    std::vector<Word> reached(std::size_t(grid.tile_count()));
    WorkList<Cell> queue;
    const auto offer = [&queue, &grid, seen = reached.data()](Cell cell, bool allowed) {
        const Index tile = grid.tile_of(cell);
        const Word open = grid.tiles[tile] & Word{1} << bit_of(cell), fresh = allowed ? open & ~seen[tile] : 0;
        seen[tile] |= fresh;
        *queue.tail = cell;
        queue.tail += fresh != 0;
        return open != 0;
    };
    const auto offer_alone = [&](Cell cell, auto...) { queue.make_room(1), offer(cell, true); };
    for (Cell start : starts) offer_alone(start);
    for (Index steps = 0; !queue.empty(); ++steps) {
        for (Index left = queue.size(); left > 0; --left) {
            const Cell cell = *queue.head++;
            reach(cell, steps);
            watch.searched(1);
            if (steps == limit) continue;
            queue.make_room(Space::kMoves);
            space.each_move(cell, [&](int, Cell next, double, bool allowed) { return offer(next, allowed); });
            if constexpr (Space::kHasLinks) space.each_link(cell, offer_alone);
        }
    }
    return reached;
}

}  // namespace mazewalk
