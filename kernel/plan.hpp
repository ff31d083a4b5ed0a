// Decides which search answers a query, and keeps the tables that a terrain's queries share.
#pragma once

#include "core/cell_set.hpp"
#include "core/flow.hpp"
#include "core/prepared.hpp"
#include "index/path_index.hpp"
#include "tuned/flood_fill.hpp"
#include "tuned/hanan_grid.hpp"
#include "tuned/jump_point/lines.hpp"
#include "tuned/map_kind.hpp"

namespace mazewalk {

// Starts are open cells, and so are goals unless it says otherwise. A world must have the terrain's shape.
class Planner {
public:
    explicit Planner(Grid grid) : grid_(grid) {}
    const Grid& grid() const { return grid_; }

    // Takes over the tables that are quicker to correct than to make. `earlier` has a grid of the same shape.
    void inherit_tables(const Planner& earlier);

    // To the closest goal. `index` may be null.
    std::optional<Path> path(const World& world, const Cells& starts, const CellSet& goals, const PathIndex* index,
                             Watch& watch);
    std::optional<Path> path_with_fewest_turns(const World& world, const Cells& starts, const CellSet& goals,
                                               Watch& watch);

    // For one query on one byte a cell, in which nonzero is a wall. The grid has no tiles yet, and no `small_costs`.
    // Without a world, the rules are the classic ones.
    static std::optional<Path> path_in_bytes(const std::uint8_t* walls, Grid grid, const World* world, Cell start,
                                             Cell goal, Watch& watch);
    // With four moves. False if no search is tuned for a maze of this size.
    static bool small_step_map(const std::uint8_t* walls, const Grid& grid, Cell start, float* steps);

    void step_map(const World& world, const Cells& starts, Index limit, std::int32_t* steps, Watch& watch);

    // `flow` is null, or in a reversed world takes each cell's move.
    void cost_map(const World& world, const Cells& starts, double limit, double* totals, Flow* flow, Watch& watch);

    // The cost of reaching each target.
    void costs_at(const World& world, const Cells& starts, const Cells& targets, double* costs, Watch& watch);

    Region region(const World& world, const Cells& starts, Watch& watch);

    // In order from the start; none if no removal would help. A goal may be a wall, and a wall may be listed twice.
    Cells walls_to_remove(const World& world, const Cells& starts, const CellSet& goals, bool keeps_posts,
                          Watch& watch);

    // The block is a hierarchy, or is still to be filled by `Landmarks::make`.
    std::pair<IndexKind, std::vector<char>> choose_index(const World& world, Watch& watch);

    // Whether it clearly saves work, by a sample of queries.
    bool pays(const World& world, const PathIndex& index, Watch& watch);

private:
    const MapKind& kind(Watch& watch) { return kind_.get(grid_, watch); }
    Rules reduced(const World& world, Watch& watch);
    std::optional<Path> four_way_path(Cell start, Cell goal, Watch& watch);
    std::optional<Path> four_way_path(const World& world, const Cells& starts, const CellSet& goals, Watch& watch);
    std::unique_ptr<std::int32_t[]> new_step_map(const World& world, const Cells& starts, Index limit, Watch& watch);

    const Grid grid_;
    Prepared<JumpLines> lines_;
    Prepared<MapKind> kind_;
    Prepared<Bands> bands_;
};

}  // namespace mazewalk
