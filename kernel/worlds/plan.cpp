// As in plan.cpp, a tuned search runs only for a query of exactly its kind.
#include "worlds/plan.hpp"

#include <stdexcept>

#include "core/bookkeeping.hpp"
#include "general/breadth_first.hpp"
#include "general/cheapest.hpp"
#include "worlds/bricks.hpp"
#include "worlds/space.hpp"

namespace mazewalk {
namespace {

bool has_one_length(const World& world) {
    const auto differs = [&](const Step& step) { return step.length != world.steps[0][0].length; };
    return std::none_of(world.steps[0].begin(), world.steps[0].end(), differs);
}

}  // namespace

std::optional<WorldPath> world_path(const Grid& grid, const World& world, const Cells& starts, const CellSet& goals,
                                    Watch& watch) {
    if (is_plain_cube(world) && has_one_length(world) && !grid.costs && starts.size() == 1 && goals.only()) {
        begun = "bricks";
        return brick_path(grid, world, starts[0], *goals.only(), watch);
    }
    begun = "cheapest";
    CheapestSearch search(WorldSpace(grid, world), watch);
    search.aim(starts, goals);
    search.run();
    const std::optional<Cell> end = search.closest_goal();
    if (!end) return std::nullopt;
    WorldPath path{{*end}, {}, search.total(*end)};
    search.walk_back(*end, [&](Cell cell, std::uint8_t move) { path.cells.push_back(cell), path.moves.push_back(move); });
    path.reverse();
    return path;
}

void world_steps(const Grid& grid, const World& world, const Cells& starts, Index limit, std::int32_t* steps,
                 Watch& watch) {
    fill(steps, grid.cell_count(), -1, watch);
    if (is_plain_cube(world) && starts.size() == 1 && limit == kNoLimit && grid.cell_count() <= kMostSteps) {
        begun = "bricks";
        return brick_steps(grid, world, starts[0], steps, watch);
    }
    begun = "breadth-first";
    breadth_first(WorldSpace(grid, world), starts, limit, watch, [&](Cell cell, Index count) {
        if (count > kMostSteps) throw std::overflow_error("too many steps");
        steps[grid.flat(cell)] = std::int32_t(count);
    });
}

void world_costs(const Grid& grid, const World& world, const Cells& starts, double limit, double* totals,
                 Watch& watch) {
    fill(totals, grid.cell_count(), kInfinity, watch);
    begun = "cheapest";
    CheapestSearch(WorldSpace(grid, world), watch).map(starts, limit, totals);
}

std::vector<Word> world_region(const Grid& grid, const World& world, const Cells& starts, Watch& watch) {
    return breadth_first(WorldSpace(grid, world), starts, kNoLimit, watch, [](Cell, Index) {});
}

}  // namespace mazewalk
