// The cells of any world, each with a walker's state: its heading, the walls that it has broken, and its keys.
//
// A move is a stride: one step, or all the steps of a run or a slide. So no state counts the steps of a run, and a path
// may end at any node. A move's code is the number of the node that it leaves.
#pragma once

#include "core/puzzle.hpp"
#include "core/scratch.hpp"
#include "core/watch.hpp"
#include "spaces/grid_space.hpp"
#include "spaces/states.hpp"

namespace mazewalk {

// For each cell and state but for broken walls: the fewest that a node has been taken with, and its total.
struct FewestBreaks {
    double totals[64];
    std::uint32_t breaks[64];
};

// With `kBare`, the world is a flat grid of four moves, and there are no keys, doors or heights.
template <bool kBare>
class PuzzleSpace : public SpaceDefaults {
public:
    using Node = Situation;
    using Total = double;
    using Code = std::uint32_t;
    static constexpr int kMoves = 0;

    // What a search changes. It must outlive the space and its copies.
    struct Memory {
        std::optional<StateBlocks> blocks;
        TileBlocks<FewestBreaks> fewest_breaks;
    };

    // Unless `keeps_detours`, it leaves out what no cheapest way to a cell needs.
    PuzzleSpace(const Grid& grid, const World& world, const Puzzle& puzzle, bool keeps_detours, Memory& memory,
                Watch& watch)
        : cells_(grid, world),
          puzzle_(puzzle),
          memory_(memory),
          watch_(watch),
          steps_(int(world.steps[0].size())),
          share_left_(world.share_left()),
          must_turn_(puzzle.least_run && (puzzle.slides || puzzle.most_run < kNoLimit)),
          drops_outdone_(puzzle.breaks && !keeps_detours),
          breaks_shift_(puzzle.turn_cost || puzzle.least_run ? 4 : 0),
          keys_shift_(breaks_shift_ + bits_in(Word(puzzle.breaks))) {
        memory.blocks.emplace(grid, keys_shift_ + bits_in(puzzle.keys.all()), puzzle.most_states, !keeps_detours);
        if (drops_outdone_) memory.fewest_breaks.fit(block_count());
        heading_mask_ = steps_ == 4 && must_turn_ ? 1 : 7;  // if every turn is a right angle, only the axis matters
        for (int heading = 0; heading <= Puzzle::kNoHeading; ++heading) {
            for (int move = 0; move < 8; ++move) turns_[heading][move] = cost_of_turn(heading, move);
        }
    }

    Situation start_at(Cell cell) const {
        return {cell,
                Word(breaks_shift_ ? Puzzle::kNoHeading : 0) | Word{puzzle_.keys.at(grid(), cell)} << keys_shift_};
    }
    Keys keys_of(const Situation& node) const { return Keys(node.state >> keys_shift_); }
    Index breaks_left(const Situation& node) const { return puzzle_.breaks - Index(breaks_of(node)); }
    void forget_breaks() const { memory_.fewest_breaks.tidy(); }
    bool has_strides() const { return puzzle_.slides || puzzle_.least_run; }
    double least_cost() const { return std::min(grid().least_cost, puzzle_.breaks ? 1 : kInfinity); }

    void set_bucket_width(double width) { low_move_ = 4 * width; }
    double low_move() const { return low_move_; }
    double least_move() const { return least_cost() * world().shortest_step; }

    Index block_count() const { return memory_.blocks->most(); }
    MAZEWALK_INLINE Index block_of(const Situation& node) const { return memory_.blocks->block_of(node); }
    Situation predecessor(const Situation&, Code code) const { return memory_.blocks->numbered(code - kFirstCode); }
    bool may_end(const Situation& node) const { return !puzzle_.collects || keys_of(node) == puzzle_.keys.all(); }

    MAZEWALK_INLINE bool is_outdone(const Situation& node, double total) const {
        if (!drops_outdone_) return false;
        const Word breaks = breaks_of(node);
        const Index number = block_of({node.cell, node.state - (breaks << breaks_shift_)});
        FewestBreaks* block = memory_.fewest_breaks.find(number);
        if (!block) std::fill_n((block = memory_.fewest_breaks.add(number))->breaks, 64, ~0u);
        const int bit = bit_of(node.cell);
        if (breaks > block->breaks[bit]) return total >= block->totals[bit];
        block->breaks[bit] = std::uint32_t(breaks), block->totals[bit] = total;
        return false;
    }

    template <class Visit>
    MAZEWALK_INLINE void each_move(const Situation& node, Visit visit) const {
        const int code = int(memory_.blocks->number_of(node) + kFirstCode);
        each_step(node, [&](int, const Situation& next, double cost, bool ends_stride) MAZEWALK_INLINE_LAMBDA {
            if (ends_stride) visit(code, next, cost, true);
        });
    }

    // Calls `visit(move, next, cost, ends_stride)` for each step, with the cost from the node. A move's steps come in
    // order.
    template <class Visit>
    MAZEWALK_INLINE void each_step(const Situation& node, Visit visit) const {
        const int heading = breaks_shift_ ? int(node.state & 15) : Puzzle::kNoHeading;
        for (int move = 0; move < (kBare ? 4 : steps_); ++move) {
            double cost = breaks_shift_ ? turns_[heading][move] : 0;
            if (cost == kInfinity) continue;
            Situation next{node.cell,
                           breaks_shift_ ? (node.state & ~Word{15}) | Word(move & heading_mask_) : node.state};
            Cell rest = node.cell;
            // A run that goes on is long enough already.
            for (Index count = move == heading ? puzzle_.least_run : 0; step(next, move, cost, true);) {
                const bool is_sliding = puzzle_.slides && can_slide(next, move);
                const bool ends_stride = (++count >= puzzle_.least_run) & !is_sliding;
                visit(move, next, cost, ends_stride);
                if ((ends_stride && !must_turn_) || count >= puzzle_.most_run || (is_sliding && next.cell == rest))
                    break;
                if (!is_sliding) rest = next.cell;
                watch_.searched(count % 64 == 0);
            }
        }
        if (kBare || world().links.empty()) return;
        world().each_link(node.cell, [&](Cell head, double length, double cost) {
            if (Situation next = node; enter(next, head, length, cost, true)) visit(kLink, next, cost, true);
        });
    }

private:
    static constexpr Index kFirstCode = 256;
    static int bits_in(Word value) { return value ? highest_bit(value) + 1 : 0; }

    const Grid& grid() const { return cells_.grid(); }
    const World& world() const { return cells_.world(); }
    Word breaks_of(const Situation& node) const {
        return (node.state & ((Word{1} << keys_shift_) - 1)) >> breaks_shift_;
    }

    // Infinite if it is not allowed. At the start, the state has no heading, and the puzzle may have one.
    double cost_of_turn(int heading, int move) const {
        if (heading == Puzzle::kNoHeading) return puzzle_.cost_of_turn(puzzle_.heading, move);
        const int angle = Puzzle::angle(heading, move);
        const bool is_allowed = !puzzle_.least_run || (angle < 4 && (angle > 0 || !must_turn_));
        return is_allowed ? puzzle_.cost_of_turn(heading, move) : kInfinity;
    }

    bool can_slide(Situation node, int move) const {
        double cost = 0;
        return step(node, move, cost, false);
    }

    MAZEWALK_INLINE std::optional<Cell> landing(Cell from, const Step& by) const {
        if (!kBare && !world().tariff) return world().landing(world().place(from), by.offset, 1);
        return Cell{from.row + by.folded.row, from.col + by.folded.col};  // perhaps in the ring of walls round the grid
    }

    // Moves the node, and adds to the cost. False if the step is not allowed.
    MAZEWALK_INLINE bool step(Situation& node, int move, double& cost, bool may_break) const {
        const Step* const table = world().steps[kBare ? 0 : world().line_of(node.cell)].data();
        const Step& by = table[move];
        const std::optional<Cell> to = landing(node.cell, by);
        if (!to) return false;
        if constexpr (!kBare) {
            if (by.bars && by.bars & cells_.bars_at(node.cell)) return false;
            std::uint32_t open = 0;
            for (std::uint32_t sides = by.needs_all | by.needs_any; sides; sides &= sides - 1) {
                const std::optional<Cell> side = landing(node.cell, table[lowest_bit(sides)]);
                open |= side && grid().is_open(*side) && !is_shut(*side, node) ? sides & (0 - sides) : 0;
            }
            if (by.needs_all & ~open || (by.needs_any && !(by.needs_any & open))) return false;
        }
        return enter(node, *to, by.length, cost, may_break);
    }

    bool is_shut(Cell cell, const Situation& node) const { return puzzle_.doors.at(grid(), cell) & ~keys_of(node); }

    MAZEWALK_INLINE bool enter(Situation& node, Cell to, double length, double& cost, bool may_break) const {
        const bool is_open = grid().is_open(to);
        if (!is_open && !(may_break && Index(breaks_of(node)) < puzzle_.breaks && grid().contains(to))) return false;
        if constexpr (!kBare) {
            if (is_shut(to, node)) return false;
            if (const double* const heights = puzzle_.heights) {
                const double rise = heights[grid().flat(to)] - heights[grid().flat(node.cell)];
                if (rise > puzzle_.climb || -rise > puzzle_.drop) return false;
            }
            node.state |= Word{puzzle_.keys.at(grid(), to)} << keys_shift_;
        }
        double rate = is_open ? cells_.cost_of(to) : 1;
        if (share_left_) rate = rate / 2 + (grid().is_open(node.cell) ? cells_.cost_of(node.cell) : 1) / 2;
        cost += length * rate;
        node = {to, node.state + (Word{!is_open} << breaks_shift_)};
        return true;
    }

    const GridSpace<> cells_;
    const Puzzle& puzzle_;
    Memory& memory_;
    Watch& watch_;
    const int steps_;
    const double share_left_;
    const bool must_turn_, drops_outdone_;  // if the first, a stride is a whole run
    const int breaks_shift_, keys_shift_;   // in a state, whose lowest bits hold any heading
    double low_move_ = std::min(grid().least_paid, puzzle_.breaks ? 1 : kInfinity) * world().shortest_step;
    double turns_[Puzzle::kNoHeading + 1][8];  // by the heading, and then the move
    int heading_mask_;
};

}  // namespace mazewalk
