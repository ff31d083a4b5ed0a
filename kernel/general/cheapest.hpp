// A* and Dijkstra's algorithm in any space. This is the search that runs when no tuned one applies.
//
// The space is a template parameter, so that its rules are compiled into the loop. It provides:
//
//   kMoves                    the most moves that a cell has
//   grid()                    the open cells and their costs
//   each_move(cell, price)    calls price(move, landing, length, allowed), which returns whether the landing is open
//   predecessor(cell, move)   where a move came from
//   shortest_move()           the least length
//   bound_to(box)             a function of a cell: a cost that no path from there into the box is below
//   kHasLinks                 whether it also has each_link(cell, visit) and share_of_the_cell_left()
#pragma once

#include <cmath>
#include <unordered_map>

#include "core/buckets.hpp"
#include "core/cell_set.hpp"
#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// What a cheapest-first search has found out. It is the same in every space.
class CheapestCosts {
public:
    // The cost of getting to a cell; infinite if the search did not.
    double total(Cell cell) const {
        const Block* block = memory_->blocks.find(grid_.tile_of(cell));
        return block ? std::abs(block->spots[bit_of(cell)].total) : kInfinity;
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
        double total, cost;  // a wall has minus infinity, which nothing improves on, and infinity
    };
    struct Block {
        Spot spots[64];
        std::uint8_t moves[64];  // by which each cell was reached
        Word goals, expanded;
    };
    struct Entry {
        double total;
        Cell cell;
    };

    explicit CheapestCosts(const Grid& grid) : grid_(grid) { memory_->blocks.fit(grid.tile_count()); }

    MAZEWALK_INLINE Block& block_of(Cell cell) {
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
        std::fill_n(block.spots, 64, Spot{-kInfinity, kInfinity});
        const Index corner = grid_.flat(corner_of(cell));
        for (Word open = grid_.tiles[tile]; open; open &= open - 1) {
            const int bit = lowest_bit(open);
            block.spots[bit] = {kInfinity,
                                grid_.costs ? grid_.costs[corner + Index{bit >> 3} * grid_.cols + (bit & 7)] : 1};
        }
        return block;
    }
};

// With `kOneOfTwo`, it is one side of both_ways.hpp.
template <class Space, bool kOneOfTwo = false>
class CheapestSearch : public CheapestCosts {
public:
    using Bound = decltype(std::declval<Space>().bound_to(Box{}));

    CheapestSearch(const Space& space, Watch& watch)
        : CheapestCosts(space.grid()),
          space_(space),
          watch_(watch),
          ahead_(space.bound_to(grid_.whole())),
          behind_(ahead_) {}

    // `goals` must outlive the search.
    void aim(const Cells& starts, const CellSet& goals) {
        goals_ = &goals;
        ahead_ = space_.bound_to(goals.bounds());
        begin(starts);
    }

    // The same, but the search goes on until it has all `count` goals.
    void aim_at_all(const Cells& starts, const CellSet& goals, Index count) {
        goals_left_ = count;
        aim(starts, goals);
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

    // These three let another class run the search, a bucket at a time.
    void steer(Cell start, const Bound& ahead, const Bound& behind) {
        ahead_ = ahead, behind_ = behind, begin({start});
    }
    double lowest_key() { return memory_->queue.advance() ? memory_->queue.floor() : kInfinity; }
    template <class Visit>
    void drain(Visit visit) {
        memory_->queue.drain([&](Entry entry) { watch_.searched(1), visit(entry.cell, entry.total), expand(entry); });
    }

    // `totals` must be filled with infinity. In a space with links, `moves` may take the move into each cell reached.
    void map(const Cells& starts, double limit, double* totals, std::uint8_t* moves = nullptr) {
        bound_ = limit * (1 + kTolerance);
        totals_ = totals, moves_ = moves;
        begin(starts);
        run();
    }

    // Calls `visit(cell, move)` for each cell before the goal, back to the start, with the move that leaves it.
    template <class Visit>
    void walk_back(Cell cell, Visit visit) const {
        for (;;) {
            const std::uint8_t move = memory_->blocks.find(grid_.tile_of(cell))->moves[bit_of(cell)];
            if (move == kNoMove) return;
            cell = move == kLink ? link_tails_.at(grid_.flat(cell)) : space_.predecessor(cell, move);
            visit(cell, move);
        }
    }

    const std::unordered_map<Index, Cell>& link_tails() const { return link_tails_; }

private:
    MAZEWALK_INLINE double estimate(Cell cell) const {
        if constexpr (!kOneOfTwo) return ahead_(cell);
        return (std::min(ahead_(cell), kHighestCost) - std::min(behind_(cell), kHighestCost)) / 2;
    }

    void begin(const Cells& starts) {
        double first_key = kHighestCost;
        for (Cell start : starts) first_key = std::min(first_key, estimate(start));
        const double least_move = grid_.least_cost * space_.shortest_move();
        memory_->queue.begin(first_key, least_move / 4, least_move);
        for (Cell start : starts) improve(block_of(start), start, 0, kNoMove);
    }

    MAZEWALK_INLINE void improve(Block& block, Cell cell, double total, int move) {
        block.spots[bit_of(cell)].total = total;
        block.moves[bit_of(cell)] = static_cast<std::uint8_t>(move);
        memory_->queue.push(std::min(total + estimate(cell), kHighestCost), {total, cell});
    }

    void reach_goal(Entry entry, bool is_again) {
        if (goals_left_ < 0) {
            bound_ = std::min(bound_, entry.total * (1 + kTolerance));
            reached_goals_.push_back(entry.cell);
        } else if (!is_again) {
            dearest_goal_ = std::max(dearest_goal_, entry.total);
            if (--goals_left_ == 0) bound_ = dearest_goal_ * (1 + kTolerance);
        }
    }

    MAZEWALK_INLINE void expand(Entry entry) {
        Block& here = block_of(entry.cell);
        const int bit = bit_of(entry.cell);
        if (entry.total > here.spots[bit].total) return;
        const bool is_again = here.expanded >> bit & 1;
        memory_->queue.expanded(is_again);
        here.expanded |= Word{1} << bit;
        if (here.goals >> bit & 1) reach_goal(entry, is_again);
        if (totals_ && entry.total <= bound_) {
            totals_[grid_.flat(entry.cell)] = entry.total;
            if (Space::kHasLinks && moves_) moves_[grid_.flat(entry.cell)] = here.moves[bit];
        }

        double share_left = 0;
        if constexpr (Space::kHasLinks) share_left = space_.share_of_the_cell_left();
        const auto total_after = [&, left = share_left * here.spots[bit].cost](double length, double cost) {
            const double rate = Space::kHasLinks ? left + (1 - share_left) * cost : cost;
            return std::min(entry.total + length * rate, kHighestCost);
        };

        // Which neighbours improve is unpredictable, so they are all priced before the first branch on it.
        constexpr int kMostAtOnce = std::min(Space::kMoves, 64);
        Block* blocks[kMostAtOnce];
        double totals[kMostAtOnce];
        Cell landings[kMostAtOnce];
        Word better = 0;
        space_.each_move(entry.cell, [&](int move, Cell next, double length, bool allowed) MAZEWALK_INLINE_LAMBDA {
            Block& block = block_of(next);
            const Spot spot = block.spots[bit_of(next)];
            const double total = total_after(length, spot.cost);
            if (move < kMostAtOnce) {
                blocks[move] = &block, totals[move] = total, landings[move] = next;
                better |= Word(allowed & (total < spot.total)) << move;
            } else if (allowed && total < spot.total) {
                improve(block, next, total, move);
            }
            return spot.cost < kInfinity;
        });
        for (; better; better &= better - 1) {
            const int move = lowest_bit(better);
            const Cell next = landings[move];
            // In a world that wraps, two moves may land on one cell.
            if (!Space::kHasLinks || totals[move] < blocks[move]->spots[bit_of(next)].total) {
                improve(*blocks[move], next, totals[move], move);
            }
        }
        if constexpr (Space::kHasLinks) {
            space_.each_link(entry.cell, [&](Cell next, double length, double fee) {
                Block& block = block_of(next);
                const Spot spot = block.spots[bit_of(next)];
                if (spot.cost == kInfinity) return;
                const double total = std::min(total_after(length, spot.cost) + fee, kHighestCost);
                if (total >= spot.total) return;
                link_tails_[grid_.flat(next)] = entry.cell;
                improve(block, next, total, kLink);
            });
        }
    }

    const Space space_;
    Watch& watch_;
    Bound ahead_, behind_;
    std::unordered_map<Index, Cell> link_tails_;  // by which each cell was last reached
    double* totals_ = nullptr;                    // for `map`
    std::uint8_t* moves_ = nullptr;
    Index goals_left_ = -1;  // for `aim_at_all`
    double dearest_goal_ = 0;
};

}  // namespace mazewalk
