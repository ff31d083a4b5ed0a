// Every cell of another space, walls too, where a move costs the walls that it lands on or has to pass.
#pragma once

#include "core/cell_set.hpp"
#include "spaces/grid_space.hpp"

namespace mazewalk {

template <class Space>
class WallRemovalSpace : public SpaceDefaults {
public:
    using Node = Cell;
    using Total = std::uint32_t;
    static constexpr int kMoves = Space::kMoves;

    // With `keeps_posts`, a wall whose row and column are both even stays, unless it is a goal.
    WallRemovalSpace(const Space& space, const CellSet& goals, bool keeps_posts)
        : space_(space), goals_(goals), keeps_posts_(keeps_posts) {}

    Index block_count() const { return space_.block_count(); }
    Index block_of(Cell cell) const { return space_.block_of(cell); }
    Cell predecessor(Cell cell, int move) const { return space_.predecessor(cell, move); }

    template <class Visit>
    MAZEWALK_INLINE void each_move(Cell cell, Visit visit) const {
        each_way(cell, [&](int move, Cell landing, std::uint32_t sides, bool is_barred) MAZEWALK_INLINE_LAMBDA {
            const Total is_wall = !space_.grid().is_open(landing);
            const bool stays = keeps_posts_ && is_wall && !((landing.row | landing.col) & 1) && !goals_.has(landing);
            visit(move, landing, is_wall + Total(sides ? count_bits(sides) : 0), !is_barred && !stays);
        });
    }

    template <class Visit>
    void each_link(Cell cell, Visit visit) const {
        space_.world().each_link(cell, [&](Cell head, double, double) { visit(head, !space_.grid().is_open(head)); });
    }

    // Appends the walls that a move needs removed, the last first.
    void list_walls(Cell from, int code, Cell to, Cells& walls) const {
        if (!space_.grid().is_open(to)) walls.push_back(to);
        std::uint32_t wanted = 0;
        each_way(from, [&](int move, Cell, std::uint32_t sides, bool) { wanted |= move == code ? sides : 0; });
        space_.each_landing(from, [&](int move, const Step&, Cell landing) {
            if (move < 32 && wanted >> move & 1) walls.push_back(landing);
        });
    }

private:
    // Calls `visit(move, landing, sides, is_barred)`. `sides` has a bit for each step whose landing must be opened.
    template <class Visit>
    MAZEWALK_INLINE void each_way(Cell cell, Visit visit) const {
        const std::uint32_t bars = space_.bars_at(cell);
        std::uint32_t open = 0;
        space_.each_landing(cell, [&](int move, const Step& step, Cell landing) MAZEWALK_INLINE_LAMBDA {
            if constexpr (!Space::kHasConditions) return visit(move, landing, 0, false);
            const std::uint32_t first_of_any = step.needs_any & open ? 0 : step.needs_any & (0 - step.needs_any);
            visit(move, landing, (step.needs_all & ~open) | first_of_any, step.bars & bars);
            open |= std::uint32_t{space_.grid().is_open(landing)} << (move & 31);
        });
    }

    const Space space_;
    const CellSet& goals_;
    const bool keeps_posts_;
};

}  // namespace mazewalk
