// A* and Dijkstra's algorithm in any space. This is the search that runs when no tuned one applies.
//
// The space is a template parameter, so that its rules are compiled into the loop. It provides:
//
//   kMoves                  the most moves that a cell has
//   grid()                  the open cells and their costs
//   each_move(price)        calls price(move, length, allowed) for each move, which returns whether it lands on floor
//   successor(cell, move)   where a move leads
//   way_back(move)          the move that leads from there to the predecessor
//   lower_bound(cell, box)  a length that no path from the cell into the box is shorter than
#pragma once

#include "core/buckets.hpp"
#include "core/cell_set.hpp"
#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// Sums stop here instead of becoming infinite, which would read as a wall.
constexpr double kHighestCost = std::numeric_limits<double>::max();

// What a cheapest-first search has found out. It is the same in every space.
class CheapestCosts {
public:
    // The cost of getting to a cell; infinite if the search did not.
    double total(Cell cell) const {
        const Block* block = memory_->blocks.find(grid_.tile_of(cell));
        return block ? block->spots[bit_of(cell)].total : kInfinity;
    }

    // Among the cheapest goals, the first in row order.
    std::optional<Cell> closest_goal() const {
        std::optional<Cell> winner;
        for (Cell goal : reached_goals_) {
            if (total(goal) <= std::min(bound_, kHighestCost) && (!winner || goal < *winner)) winner = goal;
        }
        return winner;
    }

protected:
    struct Spot {
        double total, cost;
    };
    struct Block {
        Spot spots[64];
        std::uint8_t back[64];
        Word goals, expanded;
    };
    struct Entry {
        double total;
        Cell cell;
    };

    explicit CheapestCosts(const Grid& grid) : grid_(grid) { memory_->blocks.fit(grid.tile_count()); }

    Block& block_of(Cell cell) {
        Block* block = memory_->blocks.find(grid_.tile_of(cell));
        return block ? *block : add_block(cell);
    }

    const Grid grid_;
    Lease<BestFirstMemory<Block, Entry>> memory_;
    const CellSet* goals_ = nullptr;
    Cells reached_goals_;
    double bound_ = kInfinity;  // nothing dearer is of interest

private:
    // Copying a tile's costs beside its totals makes one cache line serve both, and walls need no test.
    MAZEWALK_NO_INLINE Block& add_block(Cell cell) {
        const Index tile = grid_.tile_of(cell);
        Block& block = *memory_->blocks.add(tile);
        block.goals = goals_ ? goals_->in_tile_of(cell) : 0;
        block.expanded = 0;
        std::fill_n(block.spots, 64, Spot{kInfinity, kInfinity});
        const Index corner = grid_.flat(corner_of(cell));
        for (Word open = grid_.tiles[tile]; open; open &= open - 1) {
            const int bit = lowest_bit(open);
            block.spots[bit].cost = grid_.costs ? grid_.costs[corner + Index{bit >> 3} * grid_.cols + (bit & 7)] : 1;
        }
        return block;
    }
};

template <class Space>
class CheapestSearch : public CheapestCosts {
public:
    CheapestSearch(const Space& space, Watch& watch)
        : CheapestCosts(space.grid()), space_(space), watch_(watch), target_(grid_.whole()) {}

    // `goals` must outlive the search.
    void aim(const Cells& starts, const CellSet& goals) {
        goals_ = &goals;
        target_ = goals.bounds();
        begin(starts);
    }

    // Returns whether the search is over; then every cell on a cheapest path has its exact `total`.
    // After about `pause` cells it stops, and may be run again. After `most` cells it gives up for good.
    bool run(Index pause = kNoLimit, Index most = kNoLimit) {
        auto& queue = memory_->queue;
        Index taken = 0;
        while (queue.advance() && queue.floor() <= bound_) {
            if (taken > pause) return false;
            queue.drain([&](Entry entry) {
                watch_.searched(1);
                if (++taken <= most) expand(entry);
            });
            if (taken > most) return false;
        }
        return true;
    }

    // `totals` must be filled with infinity.
    void map(const Cells& starts, double limit, double* totals) {
        bound_ = limit * (1 + kTolerance);
        totals_ = totals;
        begin(starts);
        run();
    }

    Path walk_back(Cell goal) const {
        Path path{goal, {}};
        for (Cell cell = goal;; cell = space_.successor(cell, path.back.back())) {
            const std::uint8_t move = memory_->blocks.find(grid_.tile_of(cell))->back[bit_of(cell)];
            if (move == kStay) return path;
            path.back.push_back(move);
        }
    }

private:
    double estimate(Cell cell) const { return grid_.least_cost * space_.lower_bound(cell, target_); }

    void begin(const Cells& starts) {
        double first_key = kHighestCost;
        for (Cell start : starts) first_key = std::min(first_key, estimate(start));
        memory_->queue.begin(first_key, grid_.least_cost / 4, grid_.least_cost);
        for (Cell start : starts) improve(block_of(start), start, 0, kStay);
    }

    MAZEWALK_INLINE void improve(Block& block, Cell cell, double total, int back) {
        block.spots[bit_of(cell)].total = total;
        block.back[bit_of(cell)] = static_cast<std::uint8_t>(back);
        memory_->queue.push(std::min(total + estimate(cell), kHighestCost), {total, cell});
    }

    MAZEWALK_INLINE void expand(Entry entry) {
        Block& here = block_of(entry.cell);
        const int bit = bit_of(entry.cell);
        if (entry.total > here.spots[bit].total) return;
        memory_->queue.expanded(here.expanded >> bit & 1);
        here.expanded |= Word{1} << bit;
        if (here.goals >> bit & 1) {
            bound_ = std::min(bound_, entry.total * (1 + kTolerance));
            reached_goals_.push_back(entry.cell);
        }
        if (totals_ && entry.total <= bound_) totals_[grid_.flat(entry.cell)] = entry.total;

        // Which neighbours improve is unpredictable, so they are all priced before the first branch on it.
        Block* blocks[Space::kMoves];
        double totals[Space::kMoves];
        unsigned better = 0;
        space_.each_move([&](int move, double length, bool allowed) {
            const Cell next = space_.successor(entry.cell, move);
            const Spot spot = (blocks[move] = &block_of(next))->spots[bit_of(next)];
            const double ceiling = std::max(spot.cost, kHighestCost);  // infinite for a wall
            totals[move] = std::min(entry.total + length * spot.cost, ceiling);
            better |= unsigned(allowed & (totals[move] < spot.total)) << move;
            return spot.cost < kInfinity;
        });
        for (; better; better &= better - 1) {
            const int move = lowest_bit(better);
            improve(*blocks[move], space_.successor(entry.cell, move), totals[move], space_.way_back(move));
        }
    }

    const Space space_;
    Watch& watch_;
    Box target_;                // the estimate is the distance to this box
    double* totals_ = nullptr;  // for `map`
};

}  // namespace mazewalk
