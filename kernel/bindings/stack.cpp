// One path through each maze of a stack.
#include "bindings/routes.hpp"
#include "plan.hpp"

namespace mazewalk {
namespace {

using Costs = std::optional<Matrix<const double>>;

// The mazes lie one below another, and each row of `ends` is a start and a goal.
nb::list stack_paths(Matrix<const std::uint8_t> walls, const Costs& costs, Matrix<const std::int32_t> ends,
                     RulePair pair, nb::handle make, nb::handle listener) {
    const auto count = Index(ends.shape(0)), cols = Index(walls.shape(1)),
               rows = Index(walls.shape(0)) / std::max<Index>(count, 1);
    require_shape(rows, cols);
    const std::uint8_t* const all_walls = data_of(walls, count * rows, cols);
    const double* const all_costs = costs ? data_of(*costs, count * rows, cols) : nullptr;
    const std::int32_t* const all_ends = data_of(ends, count, 4);
    const Rules rules = to_rules(pair);
    std::vector<std::optional<Path>> paths(ends.shape(0));
    std::vector<double> totals(ends.shape(0));
    unlocked(listener, [&](Watch& watch) {
        for (Index at = 0; at < count; ++at) {
            Grid grid{nullptr, std::int32_t(rows), std::int32_t(cols), tiles_across(cols)};
            const std::uint8_t* const own_walls = all_walls + at * grid.cell_count();
            const Cell start{all_ends[4 * at], all_ends[4 * at + 1]}, goal{all_ends[4 * at + 2], all_ends[4 * at + 3]};
            for (Cell end : {start, goal})
                require(grid.contains(end) && !own_walls[grid.flat(end)], "an end is not an open cell");
            // A small maze is solved in about the time that the next one takes to arrive from memory.
            for (Index cell = 0; at + 1 < count && cell < std::min<Index>(grid.cell_count(), 1024); cell += 64) {
                prefetch(own_walls + grid.cell_count() + cell);
            }
            if (all_costs) grid.costs = all_costs + at * grid.cell_count();
            require(!all_costs || measure_costs(grid), "a cost is not positive");
            auto& path = paths[std::size_t(at)] = path_in_bytes(own_walls, grid, start, goal, rules, watch);
            if (path) totals[std::size_t(at)] = cost_of(*path, grid, Tariff::of(rules));
            watch.searched(64);
        }
    });
    return folded_routes(paths, totals, make);
}

}  // namespace

void bind_stack(nb::module_& module) {
    using namespace nb::literals;
    module.def("stack_paths", &stack_paths, "walls"_a.noconvert(), "costs"_a.noconvert().none(), "ends"_a.noconvert(),
               "rules"_a, "make"_a, "listener"_a.none());
}

}  // namespace mazewalk
