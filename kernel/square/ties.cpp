#include "square/ties.hpp"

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
    std::uint32_t lines;  // the fewest that reach the cell; 0 for none yet
    std::uint8_t moves;   // a bit for each move by which so many lines have entered it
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

// Breadth-first over straight lines, back from the goal. The first line to meet a start wins.
//
// A move's waste is what it costs above the cheapest way into its cell, and a path may waste the tolerance. Each cell
// keeps only the first line that reaches it: trying every trade of waste against turns would take far longer than
// the search. A move without waste is never refused, so no path of exactly the least cost has fewer turns.
Path fewest_turns(const Grid& grid, Rules rules, const CheapestCosts& search, Cell goal, Watch& watch) {
    const double allowance = search.total(goal) * kTolerance;

    const Lease<TileBlocks<Block>> blocks;
    blocks->fit(grid.tile_count());
    const auto mark_of = [&](Cell cell) -> Mark& {
        Block* block = blocks->find(grid.tile_of(cell));
        if (!block) *(block = blocks->add(grid.tile_of(cell))) = {};
        return block->marks[bit_of(cell)];
    };
    const auto allowed = [&](Cell cell, int move) {
        return move < 4 ||
               grid.is_open(after(cell, move & 3)) + grid.is_open(after(cell, (move + 1) & 3)) >= rules.open_sides;
    };

    std::deque<Corner> corners{{goal, 0, 0}};
    std::uint32_t lines = 1;
    mark_of(goal) = {lines, 0};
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
                if (mark.lines == 0) {
                    mark.lines = lines;
                    corners.push_back({next, at, waste});
                    if (search.total(next) == 0) return join(corners);
                } else if (mark.lines < lines || mark.moves >> move & 1) {
                    break;  // another line has gone on from there
                }
                mark.moves = static_cast<std::uint8_t>(mark.moves | 1 << move);
            }
        }
    }
    throw std::logic_error("no line met a start");
}

Path canonical_path(const CheapestCosts& search, Cell goal) {
    Path path{goal, {}};
    for (Cell cell = goal; search.total(cell) > 0; cell = after(cell, path.back.back())) {
        std::uint8_t move = kUp;
        while (search.total(after(cell, move)) != search.total(cell) - 1) ++move;
        path.back.push_back(move);
    }
    return path;
}

}  // namespace mazewalk
