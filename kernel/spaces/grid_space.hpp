// The open cells of any world, as a space.
#pragma once

#include "spaces/lower_bound.hpp"
#include "spaces/space.hpp"

namespace mazewalk {

// With `kSteps` above 0, the world has so many steps, and the loops unroll. Without `kConditions`, no step has any.
template <int kSteps = 0, bool kConditions = true>
class GridSpace : public SpaceDefaults {
public:
    using Node = Cell;
    using Total = double;
    static constexpr int kMoves = kSteps ? kSteps : kMostWorldSteps;
    static constexpr bool kHasConditions = kConditions;

    GridSpace(const Grid& grid, const World& world) : grid_(grid), world_(world), share_left_(world.share_left()) {}

    const Grid& grid() const { return grid_; }
    const World& world() const { return world_; }
    GridSpace reversed() const { return {grid_, *world_.reversed}; }
    LowerBound bound_to(Box goals) const { return {world_, grid_.least_cost, goals}; }

    Index block_count() const { return grid_.tile_count(); }
    Index block_of(Cell cell) const { return grid_.tile_of(cell); }
    Cell predecessor(Cell cell, int move) const { return world_.predecessor(cell, move); }
    double low_move() const { return grid_.least_paid * world_.shortest_step; }
    double least_move() const { return grid_.least_cost * world_.shortest_step; }

    template <class Visit>
    MAZEWALK_INLINE void each_move(Cell cell, Visit visit) const {
        const std::uint32_t bars_here = kConditions ? bars_at(cell) : 0;
        const double left = share_left_ ? share_left_ * cost_of(cell) : 0, share_entered = 1 - share_left_;
        std::uint32_t open = 0;
        each_landing(cell, [&](int move, const Step& step, Cell landing) MAZEWALK_INLINE_LAMBDA {
            bool is_allowed = grid_.is_open(landing);
            if constexpr (kConditions) {
                open |= std::uint32_t{is_allowed} << (move & 31);
                const std::uint32_t bars = step.bars && world_.is_backwards() ? bars_at(landing) : bars_here;
                const bool lacks_a_side = (step.needs_any != 0) & ((step.needs_any & open) == 0);
                is_allowed &= ((step.needs_all & ~open) | (step.bars & bars) | lacks_a_side) == 0;
            }
            visit(move, landing, step.length * (left + share_entered * cost_of(landing)), is_allowed);
        });
    }

    template <class Visit>
    MAZEWALK_INLINE void each_link(Cell cell, Visit visit) const {
        if (world_.links.empty() || !holds(world_.link_tails, cell)) return;
        world_.each_link(cell, [&](Cell head, double length, double fee) {
            if (grid_.is_open(head)) visit(head, length * grid_.rate(cell, head, share_left_) + fee);
        });
    }

    // Calls `visit(move, step, landing)` for the steps that stay inside the grid, walls or not.
    template <class Visit>
    MAZEWALK_INLINE void each_landing(Cell cell, Visit visit) const {
        const Place at = world_.place(cell);
        const std::vector<Step>& table = world_.steps[world_.line_of(cell)];
        const Step* const steps = table.data();
        const int count = kSteps ? kSteps : int(table.size());
        bool is_inner = true;
        for (int axis = 0; axis < 3; ++axis) is_inner &= Word(at[axis] - world_.reach[axis]) < Word(world_.inner[axis]);
        if (is_inner) {
            MAZEWALK_UNROLL
            for (int move = 0; move < count; ++move) {
                visit(move, steps[move], Cell{cell.row + steps[move].folded.row, cell.col + steps[move].folded.col});
            }
            return;
        }
        MAZEWALK_KEEP_LOOP
        for (int move = 0; move < count; ++move) {
            if (const auto to = world_.landing(at, steps[move].offset, 1)) visit(move, steps[move], *to);
        }
    }

    // A bit for each set of barred cells that holds this one.
    std::uint32_t bars_at(Cell cell) const {
        std::uint32_t bars = 0, bit = 1;
        for (const auto& tiles : world_.barred) bars |= holds(tiles, cell) * bit, bit <<= 1;
        return bars;
    }

    MAZEWALK_INLINE double cost_of(Cell cell) const {
        return grid_.small_costs ? grid_.small_costs[grid_.flat(cell)]
               : grid_.costs     ? grid_.costs[grid_.flat(cell)]
                                 : 1;
    }

private:
    bool holds(const std::vector<Word>& tiles, Cell cell) const {
        return tiles[std::size_t(grid_.tile_of(cell))] >> bit_of(cell) & 1;
    }

    const Grid grid_;
    const World& world_;
    const double share_left_;
};

// Returns `use(space)`, with the quickest of those that fits.
template <class Use>
auto with_space(const Grid& grid, const World& world, Use use) {
    const auto has_condition = [](const Step& step) { return step.needs_all || step.needs_any || step.bars; };
    const std::vector<Step>& steps = world.steps[0];
    switch (std::any_of(steps.begin(), steps.end(), has_condition) ? 0 : steps.size()) {
        case 4: return use(GridSpace<4, false>(grid, world));
        case 6: return use(GridSpace<6, false>(grid, world));
        default: return use(GridSpace<>(grid, world));
    }
}

}  // namespace mazewalk
