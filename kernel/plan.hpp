// Decides which search answers a query, and keeps the tables that a grid's queries share.
#pragma once

#include "core/cell_set.hpp"
#include "core/prepared.hpp"
#include "square/bands.hpp"
#include "square/jump_lines.hpp"
#include "square/survey.hpp"

namespace mazewalk {

constexpr Rules kFourWayRules{0, 2};

// For one query on one byte a cell, in which nonzero is a wall. The grid has no tiles yet, and no `small_costs`.
std::optional<Path> path_in_bytes(const std::uint8_t* walls, Grid grid, Cell start, Cell goal, Rules rules,
                                  Watch& watch);

class Solver {
public:
    explicit Solver(Grid grid) : grid_(grid) {}
    const Grid& grid() const { return grid_; }

    // Takes over the tables that are quicker to correct than to make. `earlier` has a grid of the same shape.
    void inherit_tables(const Solver& earlier);

    std::optional<Path> path(const Cells& starts, const CellSet& goals, Rules rules, bool straightest, Watch& watch);
    void step_map(const Cells& starts, Rules rules, Index limit, std::int32_t* steps, Watch& watch) const;
    void cost_map(const Cells& starts, Rules rules, double limit, double* totals, Watch& watch);

private:
    const Survey& survey(Watch& watch) const { return survey_.get(grid_, watch); }
    bool takes_no_diagonal(Rules rules, Watch& watch) const;
    std::optional<Path> four_way_path(Cell start, Cell goal, Watch& watch) const;
    std::optional<Path> four_way_path(const Cells& starts, const CellSet& goals, Watch& watch) const;

    const Grid grid_;
    Prepared<JumpLines> lines_;
    mutable Prepared<Survey> survey_;
    mutable Prepared<Bands> bands_;
};

}  // namespace mazewalk
