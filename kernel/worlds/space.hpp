// Any world as a space. general/cheapest.hpp says what a space provides.
#pragma once

#include "worlds/bound.hpp"

namespace mazewalk {

// With `kStraight` above 0, the world has so many steps and none of them has a condition: the loops then unroll.
template <int kStraight = 0>
class WorldSpace {
public:
    static constexpr int kMoves = kStraight ? kStraight : kMostWorldSteps;
    static constexpr bool kHasLinks = true;

    WorldSpace(const Grid& grid, const World& world) : grid_(grid), world_(world) {}

    const Grid& grid() const { return grid_; }
    Bound bound_to(Box goals) const { return {world_, grid_.least_cost, goals}; }
    double share_of_the_cell_left() const { return world_.charges_mean ? 0.5 : world_.is_backwards(); }

    double shortest_move() const {
        double shortest = kInfinity;
        for (const Step& step : world_.steps[0]) shortest = std::min(shortest, step.length);
        return shortest;
    }

    // Calls `visit(move, step, landing)` for the steps that stay inside the grid.
    template <class Visit>
    MAZEWALK_INLINE void each_landing(Cell cell, Visit visit) const {
        const Place at = world_.place(cell);
        const std::vector<Step>& table = world_.steps[world_.line_of(cell)];
        const Step* const steps = table.data();
        const int count = kStraight ? kStraight : int(table.size());
        bool is_inner = true;
        for (int axis = 0; axis < 3; ++axis) is_inner &= Word(at[axis] - world_.reach[axis]) < Word(world_.inner[axis]);
        if (is_inner) {
            MAZEWALK_UNROLL
            for (int move = 0; move < count; ++move) {
                visit(move, steps[move], Cell{cell.row + steps[move].folded.row, cell.col + steps[move].folded.col});
            }
            return;
        }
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

    template <class Price>
    MAZEWALK_INLINE void each_move(Cell cell, Price price) const {
        if constexpr (kStraight > 0) {
            return each_landing(cell, [&](int move, const Step& step, Cell to)
                                          MAZEWALK_INLINE_LAMBDA { price(move, to, step.length, true); });
        }
        const std::uint32_t bars_here = bars_at(cell);
        std::uint32_t open = 0;
        each_landing(cell, [&](int move, const Step& step, Cell landing) MAZEWALK_INLINE_LAMBDA {
            const std::uint32_t bars = step.bars && world_.is_backwards() ? bars_at(landing) : bars_here;
            const bool allowed =
                !((step.needs_all & ~open) | (step.bars & bars)) && (!step.needs_any || step.needs_any & open);
            open |= std::uint32_t{price(move, landing, step.length, allowed)} << (move & 31);
        });
    }

    template <class Visit>
    void each_link(Cell cell, Visit visit) const {
        if (!world_.links.empty() && holds(world_.link_tails, cell)) world_.each_link(cell, visit);
    }

    Cell predecessor(Cell cell, int move) const {
        const Index lines_crossed = world_.steps[0][std::size_t(move)].offset[std::size_t(world_.stagger_axis)];
        const Place& by = world_.steps[(world_.line_of(cell) + lines_crossed) & 1][std::size_t(move)].offset;
        return *world_.landing(world_.place(cell), by, -1);
    }

    WorldSpace reversed() const { return {grid_, *world_.reversed}; }

private:
    bool holds(const std::vector<Word>& tiles, Cell cell) const {
        return tiles[std::size_t(grid_.tile_of(cell))] >> bit_of(cell) & 1;
    }

    const Grid grid_;
    const World& world_;
};

// Returns `use(space)`.
template <class Use>
auto with_space(const Grid& grid, const World& world, Use use) {
    const auto has_condition = [](const Step& step) { return step.needs_all || step.needs_any || step.bars; };
    const std::vector<Step>& steps = world.steps[0];
    switch (std::any_of(steps.begin(), steps.end(), has_condition) ? 0 : steps.size()) {
        case 4: return use(WorldSpace<4>(grid, world));
        case 6: return use(WorldSpace<6>(grid, world));
        default: return use(WorldSpace<>(grid, world));
    }
}

}  // namespace mazewalk
