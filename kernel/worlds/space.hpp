// Any world as a space. general/cheapest.hpp says what a space provides.
#pragma once

#include "worlds/bound.hpp"

namespace mazewalk {

class WorldSpace {
public:
    static constexpr int kMoves = kMostWorldSteps;
    static constexpr bool kHasLinks = true;

    WorldSpace(const Grid& grid, const World& world) : grid_(grid), world_(world) {}

    const Grid& grid() const { return grid_; }
    Bound bound_to(Box goals) const { return {world_, grid_.least_cost, goals}; }
    double share_of_the_cell_left() const { return world_.charges_mean ? 0.5 : 0; }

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
        const int count = int(table.size());
        bool is_inner = true;
        for (int axis = 0; axis < 3; ++axis) {
            is_inner &= (at[axis] >= world_.reach[axis]) & (at[axis] + world_.reach[axis] < world_.shape[axis]);
        }
        if (is_inner) {
            for (int move = 0; move < count; ++move) {
                visit(move, steps[move], Cell{cell.row + steps[move].folded.row, cell.col + steps[move].folded.col});
            }
            return;
        }
        for (int move = 0; move < count; ++move) {
            const Place& by = steps[move].offset;
            Place to{at[0] + by[0], at[1] + by[1], at[2] + by[2]};
            if (world_.settle(to)) visit(move, steps[move], world_.cell(to));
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
        const std::uint32_t bars = bars_at(cell);
        std::uint32_t open = 0;
        each_landing(cell, [&](int move, const Step& step, Cell landing) {
            const bool allowed = !((step.needs_all & ~open) | (step.bars & bars)) && (!step.needs_any || step.needs_any & open);
            open |= std::uint32_t{price(move, landing, step.length, allowed)} << (move & 31);
        });
    }

    // Calls `visit(to, length, cost)`. A link has a length to be charged for, or a cost of its own.
    template <class Visit>
    void each_link(Cell cell, Visit visit) const {
        if (world_.links.empty() || !holds(world_.link_tails, cell)) return;
        const auto is_before = [](const Link& link, Cell tail) { return link.from < tail; };
        auto link = std::lower_bound(world_.links.begin(), world_.links.end(), cell, is_before);
        for (; link != world_.links.end() && link->from == cell; ++link) {
            const bool has_cost = !std::isnan(link->cost);
            visit(link->to, has_cost ? 0 : world_.link_length, has_cost ? link->cost : 0);
        }
    }

    Cell predecessor(Cell cell, int move) const {
        const Index lines_crossed = world_.steps[0][std::size_t(move)].offset[std::size_t(world_.stagger_axis)];
        const Place& by = world_.steps[(world_.line_of(cell) + lines_crossed) & 1][std::size_t(move)].offset;
        Place at = world_.place(cell);
        for (int axis = 0; axis < 3; ++axis) at[axis] -= by[axis];
        world_.settle(at);
        return world_.cell(at);
    }

private:
    bool holds(const std::vector<Word>& tiles, Cell cell) const {
        return tiles[std::size_t(grid_.tile_of(cell))] >> bit_of(cell) & 1;
    }

    const Grid grid_;
    const World& world_;
};

}  // namespace mazewalk
