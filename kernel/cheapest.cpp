#include "cheapest.hpp"

namespace mazewalk {

CheapestSearch::CheapestSearch(const Grid& grid, Rules rules, Watch& watch)
    : grid_(grid), rules_(rules), watch_(watch) {
    memory_->blocks.fit(grid);
}

inline CheapestSearch::Block& CheapestSearch::block_of(Cell cell) {
    Block* block = memory_->blocks.find(grid_.tile_of(cell));
    return block ? *block : add_block(cell);
}

// Copying a tile's costs beside its totals makes one cache line serve both, and walls need no test.
CheapestSearch::Block& CheapestSearch::add_block(Cell cell) {
    const Index tile = grid_.tile_of(cell);
    Block& block = *memory_->blocks.add(tile);
    block.goals = 0;
    std::fill_n(block.spots, 64, Spot{kInfinity, kInfinity});
    const Index corner = grid_.flat({cell.row & ~7, cell.col & ~7});
    for (Word open = grid_.tiles[tile]; open; open &= open - 1) {
        const int bit = lowest_bit(open);
        block.spots[bit].cost = grid_.costs ? grid_.costs[corner + Index{bit >> 3} * grid_.cols + (bit & 7)] : 1;
    }
    return block;
}

template <bool kDiagonal, class Estimate, class Take>
void CheapestSearch::run(const Cells& starts, const double& bound, Estimate estimate, Take take) {
    auto& queue = memory_->queue;
    double first_key = kHighestCost;
    for (Cell start : starts) first_key = std::min(first_key, estimate(start));
    queue.begin(first_key, grid_.least_cost / 4);
    const auto improve = [&](Block& block, Cell cell, double total, int back) {
        block.spots[bit_of(cell)].total = total;
        block.back[bit_of(cell)] = static_cast<std::uint8_t>(back);
        queue.push(std::min(total + estimate(cell), kHighestCost), {total, cell});
    };
    for (Cell start : starts) improve(block_of(start), start, 0, kStay);

    const auto expand = [&](Entry entry) {
        const Block& here = block_of(entry.cell);
        if (entry.total > here.spots[bit_of(entry.cell)].total) return;
        take(entry, here);
        watch_.searched(1);
        const auto try_move = [&](int move, double length) {
            const Cell next = after(entry.cell, move);
            Block& block = block_of(next);
            const Spot spot = block.spots[bit_of(next)];
            const double ceiling = std::max(spot.cost, kHighestCost);  // infinite for a wall
            const double total = std::min(entry.total + length * spot.cost, ceiling);
            if (total < spot.total) improve(block, next, total, move ^ 2);
            return int{spot.cost < kInfinity};
        };
        [[maybe_unused]] const int open[] = {try_move(kUp, 1), try_move(kLeft, 1), try_move(kDown, 1),
                                             try_move(kRight, 1)};
        if constexpr (kDiagonal) {
            for (int side = 0; side < 4; ++side) {
                if (open[side] + open[(side + 1) & 3] >= rules_.open_sides) try_move(4 + side, rules_.diagonal_cost);
            }
        }
    };
    while (queue.advance() && queue.floor() <= bound) queue.drain(expand);
}

std::optional<Cell> CheapestSearch::reach(const Cells& starts, const Cells& goals) {
    for (Cell goal : goals) block_of(goal).goals |= Word{1} << bit_of(goal);
    const Box box = Box::around(goals);
    const double least = grid_.least_cost, saving = rules_.diagonal() ? 2 - rules_.diagonal_cost : 0;
    const auto estimate = [=](Cell cell) {
        const double rows = std::max({box.first.row - cell.row, cell.row - box.last.row, 0});
        const double cols = std::max({box.first.col - cell.col, cell.col - box.last.col, 0});
        return least * (rows + cols - saving * std::min(rows, cols));
    };
    double bound = kInfinity;
    const auto take = [&](Entry entry, const Block& block) {
        if (block.goals >> bit_of(entry.cell) & 1) bound = std::min(bound, entry.total * (1 + kTolerance));
    };
    rules_.diagonal() ? run<true>(starts, bound, estimate, take) : run<false>(starts, bound, estimate, take);

    std::optional<Cell> winner;
    for (Cell goal : goals) {
        if (total(goal) <= std::min(bound, kHighestCost) && (!winner || goal < *winner)) winner = goal;
    }
    return winner;
}

void CheapestSearch::map(const Cells& starts, double limit, double* totals) {
    const double bound = limit * (1 + kTolerance);
    const auto estimate = [](Cell) { return 0.0; };
    const auto take = [&](Entry entry, const Block&) {
        if (entry.total <= bound) totals[grid_.flat(entry.cell)] = entry.total;
    };
    rules_.diagonal() ? run<true>(starts, bound, estimate, take) : run<false>(starts, bound, estimate, take);
}

Path CheapestSearch::walk_back(Cell goal) const {
    Path path{goal, {}};
    for (Cell cell = goal;; cell = after(cell, path.back.back())) {
        const std::uint8_t move = memory_->blocks.find(grid_.tile_of(cell))->back[bit_of(cell)];
        if (move == kStay) return path;
        path.back.push_back(move);
    }
}

}  // namespace mazewalk
