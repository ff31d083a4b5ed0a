#include "cheapest.hpp"

namespace mazewalk {

CheapestSearch::CheapestSearch(const Grid& grid, Rules rules, Watch& watch)
    : grid_(grid), rules_(rules), watch_(watch), goals_(grid.whole()) {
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

inline double CheapestSearch::estimate(Cell cell) const {
    const int rows = std::max(goals_.first.row - cell.row, 0) + std::max(cell.row - goals_.last.row, 0);
    const int cols = std::max(goals_.first.col - cell.col, 0) + std::max(cell.col - goals_.last.col, 0);
    const double saving = rules_.diagonal() ? (2 - rules_.diagonal_cost) * std::min(rows, cols) : 0;
    return grid_.least_cost * (double(Index{rows} + cols) - saving);
}

MAZEWALK_INLINE void CheapestSearch::improve(Block& block, Cell cell, double total, int back) {
    block.spots[bit_of(cell)].total = total;
    block.back[bit_of(cell)] = static_cast<std::uint8_t>(back);
    memory_->queue.push(std::min(total + estimate(cell), kHighestCost), {total, cell});
}

void CheapestSearch::begin(const Cells& starts) {
    double first_key = kHighestCost;
    for (Cell start : starts) first_key = std::min(first_key, estimate(start));
    memory_->queue.begin(first_key, grid_.least_cost / 4);
    for (Cell start : starts) improve(block_of(start), start, 0, kStay);
}

template <bool kDiagonal>
MAZEWALK_INLINE void CheapestSearch::expand(Entry entry) {
    const Block& here = block_of(entry.cell);
    if (entry.total > here.spots[bit_of(entry.cell)].total) return;
    if (here.goals >> bit_of(entry.cell) & 1) bound_ = std::min(bound_, entry.total * (1 + kTolerance));
    if (totals_ && entry.total <= bound_) totals_[grid_.flat(entry.cell)] = entry.total;

    // Which neighbours improve is unpredictable, so they are all priced before the first branch on it.
    Block* blocks[8];
    double totals[8];
    unsigned open = 0, better = 0;
    const auto price = [&](int move, double length, unsigned allowed) {
        const Cell next = after(entry.cell, move);
        const Spot spot = (blocks[move] = &block_of(next))->spots[bit_of(next)];
        const double ceiling = std::max(spot.cost, kHighestCost);  // infinite for a wall
        totals[move] = std::min(entry.total + length * spot.cost, ceiling);
        better |= (allowed & (totals[move] < spot.total)) << move;
        open |= unsigned{spot.cost < kInfinity} << move;
    };
    for (int move : {kUp, kLeft, kDown, kRight}) price(move, 1, 1);
    if constexpr (kDiagonal) {
        for (int side : {kUp, kLeft, kDown, kRight}) {
            const int open_sides = (open >> side & 1) + (open >> ((side + 1) & 3) & 1);
            price(4 + side, rules_.diagonal_cost, open_sides >= rules_.open_sides);
        }
    }
    for (; better; better &= better - 1) {
        const int move = lowest_bit(better);
        improve(*blocks[move], after(entry.cell, move), totals[move], move ^ 2);
    }
}

void CheapestSearch::aim(const Cells& starts, const Cells& goals) {
    for (Cell goal : goals) block_of(goal).goals |= Word{1} << bit_of(goal);
    goals_ = Box::around(goals);
    begin(starts);
}

bool CheapestSearch::run(Index budget) {
    auto& queue = memory_->queue;
    while (queue.advance() && queue.floor() <= bound_) {
        if (budget < 0) return false;
        queue.drain([&](Entry entry) {
            --budget;
            watch_.searched(1);
            rules_.diagonal() ? expand<true>(entry) : expand<false>(entry);
        });
    }
    return true;
}

std::optional<Cell> CheapestSearch::closest(const Cells& goals) const {
    std::optional<Cell> winner;
    for (Cell goal : goals) {
        if (total(goal) <= std::min(bound_, kHighestCost) && (!winner || goal < *winner)) winner = goal;
    }
    return winner;
}

void CheapestSearch::map(const Cells& starts, double limit, double* totals) {
    bound_ = limit * (1 + kTolerance);
    totals_ = totals;
    begin(starts);
    run(kNoLimit);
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
