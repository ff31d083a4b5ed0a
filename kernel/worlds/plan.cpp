// As in plan.cpp, a tuned search runs only for a query of exactly its kind.
#include "worlds/plan.hpp"

#include <stdexcept>

#include "core/bookkeeping.hpp"
#include "general/both_ways.hpp"
#include "general/breadth_first.hpp"
#include "general/equal_moves.hpp"
#include "windows/search.hpp"
#include "worlds/bricks.hpp"
#include "worlds/dense.hpp"
#include "worlds/space.hpp"

namespace mazewalk {
namespace {

// Once A* has spent a fair part of what the dense search would on the whole grid, its estimate is not helping.
constexpr Index kCellsPerTrial = 32;

template <class Space>
std::optional<WorldPath> from_both_ends(const Space& space, const World& world, Cell start, Cell goal, Watch& watch) {
    const Grid& grid = space.grid();
    begun = "both ways";
    BothWays search(space, space.reversed(), start, goal, watch);
    if (DenseSearch::suits(grid, world) && !search.run(grid.cell_count() / kCellsPerTrial)) {
        if (DenseSearch dense(grid, world, watch); dense.usable()) return begun = "dense", dense.path({start}, goal);
    }
    search.run();
    WorldPath path;
    return search.trace(path.cells, path.moves) ? std::optional(path) : std::nullopt;
}

template <class Space>
std::optional<WorldPath> from_the_starts(const Space& space, const Cells& starts, const CellSet& goals, Watch& watch) {
    begun = "cheapest";
    CheapestSearch search(space, watch);
    search.aim(starts, goals);
    search.run();
    const std::optional<Cell> end = search.closest_goal();
    if (!end) return std::nullopt;
    WorldPath path{{*end}, {}};
    search.walk_back(*end, [&](Cell cell, std::uint8_t move) { path.add(cell, move); });
    return path.reverse(), path;
}

template <class Space>
std::optional<WorldPath> by_equal_moves(const Space& space, const Cells& starts, Cell goal, Watch& watch) {
    begun = "equal moves";
    WorldPath path{{goal}, {}};
    const auto add = [&](Cell cell, std::uint8_t move) { path.add(cell, move); };
    if (!fewest_moves(space, starts, goal, watch, add)) return std::nullopt;
    return path.reverse(), path;
}

std::optional<WorldPath> by_windows(const Grid& grid, const Tariff& tariff, const Cells& starts, Cell goal,
                                    Watch& watch) {
    begun = "windows";
    const std::optional<Path> found = window_path(grid, tariff, starts, Aim{goal, grid.least_cost}, watch);
    if (!found) return std::nullopt;
    WorldPath path{{goal}, {}};
    for (std::uint8_t move : found->back) path.add(after(path.cells.back(), move), move ^ 2);
    return path.reverse(), path;
}

}  // namespace

std::optional<Tariff> window_tariff(const Grid& grid, const World& world) {
    const std::vector<Step>& steps = world.steps[0];
    if (!world.is_unbroken() || world.shape[0] != 1 || (steps.size() != 4 && steps.size() != 8)) return std::nullopt;
    const Step& last = steps.back();
    const Tariff tariff{steps[kUp].length, steps[kLeft].length, steps.size() == 8 ? last.length : 0,
                        last.needs_all || steps.size() == 4 ? 2
                        : last.needs_any                    ? 1
                                                            : 0,
                        world.charges_mean     ? 0.5
                        : world.is_backwards() ? 1.0
                                               : 0.0};
    const int sign = world.is_backwards() ? -1 : 1;
    for (int move = 0; move < tariff.moves(); ++move) {
        const Step& step = steps[std::size_t(move)];
        const Place offset{0, sign * kRowStep[move], sign * kColStep[move]};
        if (step.offset != offset || step.length != tariff.length(move)) return std::nullopt;
    }
    return suits_windows(grid, tariff) ? std::optional(tariff) : std::nullopt;
}

std::optional<WorldPath> world_path(const Grid& grid, const World& world, const Cells& starts, const CellSet& goals,
                                    Watch& watch) {
    const std::optional<Cell> goal = goals.only();
    const bool counts_steps = goal && world.has_one_length && !grid.costs;
    if (counts_steps && is_plain_cube(world) && starts.size() == 1) {
        begun = "bricks";
        return brick_path(grid, world, starts[0], *goal, watch);
    }
    if (const std::optional<Tariff> tariff = goal && !counts_steps ? window_tariff(grid, world) : std::nullopt) {
        return by_windows(grid, *tariff, starts, *goal, watch);
    }
    return with_space(grid, world, [&](const auto& space) {
        if (goal && grid.costs && starts.size() == 1) return from_both_ends(space, world, starts[0], *goal, watch);
        if (counts_steps && grid.cell_count() <= kMostSteps) return by_equal_moves(space, starts, *goal, watch);
        return from_the_starts(space, starts, goals, watch);
    });
}

void world_steps(const Grid& grid, const World& world, const Cells& starts, Index limit, std::int32_t* steps,
                 Watch& watch) {
    fill(steps, grid.cell_count(), -1, watch);
    if (is_plain_cube(world) && starts.size() == 1 && limit == kNoLimit && grid.cell_count() <= kMostSteps) {
        begun = "bricks";
        return brick_steps(grid, world, starts[0], steps, watch);
    }
    begun = "breadth-first";
    const auto write = [&](Cell cell, Index count) {
        if (count > kMostSteps) throw std::overflow_error("too many steps");
        steps[grid.flat(cell)] = std::int32_t(count);
    };
    with_space(grid, world, [&](const auto& space) { breadth_first(space, starts, limit, watch, write); });
}

void world_costs(const Grid& grid, const World& world, const Cells& starts, double limit, double* totals,
                 Watch& watch) {
    if (const std::optional<Tariff> tariff = window_tariff(grid, world)) {
        return begun = "windows", window_map(grid, *tariff, starts, limit, totals, nullptr, watch);
    }
    if (limit == kInfinity && DenseSearch::suits(grid, world)) {
        if (DenseSearch dense(grid, world, watch); dense.usable()) return begun = "dense", dense.map(starts, totals);
    }
    fill(totals, grid.cell_count(), kInfinity, watch);
    begun = "cheapest";
    with_space(grid, world, [&](const auto& space) { CheapestSearch(space, watch).map(starts, limit, totals); });
}

bool world_costs_at(const Grid& grid, const World& world, const Cells& starts, const Cells& targets, Index most,
                    double* costs, Watch& watch) {
    const CellSet goals(targets);
    Index count = 0;
    goals.each_tile([&](Cell, Word cells) { count += count_bits(cells); });
    begun = "cheapest";
    return with_space(grid, world, [&](const auto& space) {
        CheapestSearch search(space, watch);
        search.aim_at_all(starts, goals, count);
        if (!search.run(kNoLimit, most)) return false;
        for (Cell target : targets) *costs++ = search.total(target);
        return true;
    });
}

std::vector<Word> world_region(const Grid& grid, const World& world, const Cells& starts, Watch& watch) {
    return with_space(grid, world, [&](const auto& space) {
        return breadth_first(space, starts, kNoLimit, watch, [](Cell, Index) {});
    });
}

}  // namespace mazewalk
