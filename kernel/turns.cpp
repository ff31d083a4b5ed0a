// Breadth-first over straight lines, back from the goal. A line goes on while its `waste`, the cost
// above the cheapest path's, stays within the tolerance. The first line to meet a start wins.
#include "turns.hpp"

#include <deque>
#include <stdexcept>

namespace mazewalk {
namespace {

// A cell where a line may end, and the corner at which that line began.
struct Corner {
    Cell cell;
    std::size_t previous;
    double waste;
};

struct Mark {
    double waste;
    Index lines;
};
struct Block {
    Mark marks[64];
};

Path join(const std::deque<Corner>& corners) {
    Path path{corners.front().cell, {}};
    for (std::size_t at = corners.size() - 1; at != 0; at = corners[at].previous) {
        const Cell to = corners[at].cell, from = corners[corners[at].previous].cell;
        const auto length = int(std::max(gap(to.row, from.row), gap(to.col, from.col)));
        std::uint8_t move = 0;
        while (after(from, move, length) != to) ++move;
        path.back.insert(path.back.end(), std::size_t(length), move);
    }
    std::reverse(path.back.begin(), path.back.end());
    return path;
}

}  // namespace

Path fewest_turns(const Grid& grid, Rules rules, const CheapestSearch& search, Cell goal, Watch& watch) {
    if (search.total(goal) == 0 || search.total(goal) == kHighestCost) return search.walk_back(goal);
    const double allowance = search.total(goal) * kTolerance;
    const double rounding = allowance * 1e-4;

    const Lease<TileBlocks<Block>> blocks;
    blocks->fit(grid);
    const auto mark_of = [&](Cell cell) -> Mark& {
        Block* block = blocks->find(grid.tile_of(cell));
        if (!block) std::fill_n((block = blocks->add(grid.tile_of(cell)))->marks, 64, Mark{kInfinity, 0});
        return block->marks[bit_of(cell)];
    };
    const auto allowed = [&](Cell cell, int move) {
        return move < 4 ||
               grid.is_open(after(cell, move & 3)) + grid.is_open(after(cell, (move + 1) & 3)) >= rules.open_sides;
    };

    std::deque<Corner> corners{{goal, 0, 0}};
    mark_of(goal) = {0, 0};
    Index lines = 0;
    for (std::size_t at = 0, wave_end = 0; at < corners.size(); ++at) {
        if (at == wave_end) ++lines, wave_end = corners.size();
        watch.searched(1);
        const Corner corner = corners[at];
        for (int move = 0; move < rules.moves(); ++move) {
            const double length = move < 4 ? 1 : rules.diagonal_cost;
            double waste = corner.waste;
            for (Cell cell = corner.cell; allowed(cell, move); cell = after(cell, move)) {
                const Cell next = after(cell, move);
                const double cost = length * (grid.costs ? grid.costs[grid.flat(cell)] : 1);
                waste += std::max(0.0, search.total(next) + cost - search.total(cell));
                if (!(waste <= allowance)) break;
                Mark& mark = mark_of(next);
                if (waste < mark.waste - rounding) {
                    mark = {waste, lines};
                    corners.push_back({next, at, waste});
                    if (search.total(next) == 0) return join(corners);
                } else if (mark.lines < lines) {
                    break;  // that cell sends out this same line itself
                }
            }
        }
    }
    throw std::logic_error("no line met a start");
}

}  // namespace mazewalk
