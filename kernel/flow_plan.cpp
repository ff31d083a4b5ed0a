#include "flow_plan.hpp"

#include "core/bookkeeping.hpp"
#include "general/breadth_first.hpp"
#include "general/cheapest.hpp"
#include "windows/search.hpp"
#include "worlds/bricks.hpp"
#include "worlds/dense.hpp"
#include "worlds/plan.hpp"
#include "worlds/space.hpp"

namespace mazewalk {
namespace {

bool is_four_way(const World& world) {
    if (!world.is_unbroken() || world.shape[0] != 1 || world.steps[0].size() != 4) return false;
    for (std::size_t move = 0; move < 4; ++move) {
        const Step& step = world.steps[0][move];
        if (step.offset != Place{0, kRowStep[move], kColStep[move]} || step.length != 1) return false;
    }
    return true;
}

// For straight moves with no conditions: a cell's move is the first that lands one step closer.
void read_step_map(const std::int32_t* steps, Flow& flow, double* totals, Watch& watch) {
    const World& world = flow.world();
    const Grid grid = world.blank();
    for (std::int32_t row = 0; row < grid.rows; ++row) {
        const Index first = grid.flat({row, 0});
        const std::int32_t* const line = steps + first;
        steps_as_costs(line, grid.cols, totals + first);
        std::uint8_t* const __restrict moves = flow.moves.data() + first;
        for (std::size_t move = world.steps[0].size(); move-- > 0;) {
            const Place& by = world.steps[0][move].offset;
            const std::optional<Cell> next = world.landing(world.place({row, 0}), {by[0], by[1], 0}, 1);
            if (!next) continue;
            const Index shift = grid.flat(*next) - first + by[2];
            for (Index col = by[2] < 0, end = grid.cols - (by[2] > 0); col < end; ++col) {
                const bool is_closer = std::uint32_t(line[col + shift]) < std::uint32_t(std::max(line[col], 0));
                moves[col] = is_closer ? std::uint8_t(move) : moves[col];
            }
        }
        watch.searched(grid.stride);
    }
}

template <class Space>
void by_steps(const Space& back, const Cells& goals, Index limit, Flow& flow, double* totals, Watch& watch) {
    const Grid grid = back.grid();
    std::uint8_t too_late;
    const auto reach = [&](Cell cell, Index steps) { totals[grid.flat(cell)] = double(steps); };
    const auto arrive = [&, moves = flow.moves.data()](Cell from, Cell to, int move, bool is_first)
                            MAZEWALK_INLINE_LAMBDA {
                                *(is_first ? moves + grid.flat(to) : &too_late) = std::uint8_t(move);
                                if (move == kLink && is_first) flow.link_heads[grid.flat(to)] = from;
                            };
    begun = "breadth-first";
    breadth_first(back, goals, limit, watch, reach, arrive);
}

template <class Space>
void by_costs(const Space& back, const Cells& goals, double limit, Flow& flow, double* totals, Watch& watch) {
    begun = "cheapest";
    CheapestSearch search(back, watch);
    search.map(goals, limit, totals, flow.moves.data());
    flow.link_heads = search.link_tails();
}

}  // namespace

Flow make_flow(Solver& solver, const World& world, const Cells& goals, double limit, double* totals, Watch& watch) {
    const Grid& grid = solver.grid();
    const World& back = *world.reversed;
    Flow flow(world);
    const bool counts_steps = !grid.costs && world.has_one_length && world.steps[0][0].length == 1;
    const Index most = step_limit(grid, limit);
    if (counts_steps && grid.cell_count() <= kMostSteps && (is_four_way(world) || is_plain_cube(world))) {
        const std::unique_ptr<std::int32_t[]> steps(new std::int32_t[std::size_t(grid.cell_count())]);
        is_four_way(world) ? solver.step_map(goals, kFourWayRules, most, steps.get(), watch)
                           : world_steps(grid, world, goals, most, steps.get(), watch);
        read_step_map(steps.get(), flow, totals, watch);
        return flow;
    }
    if (const std::optional<Tariff> tariff = window_tariff(grid, back)) {
        begun = "windows";
        window_map(grid, *tariff, goals, limit, totals, flow.moves.data(), watch);
        return flow;
    }
    if (!counts_steps && limit == kInfinity && DenseSearch::suits(grid, back)) {
        if (DenseSearch dense(grid, back, watch); dense.usable()) {
            begun = "dense", dense.map(goals, totals, flow.moves.data());
            return flow;
        }
    }
    fill(totals, grid.cell_count(), kInfinity, watch);
    with_space(grid, back, [&](const auto& space) {
        counts_steps ? by_steps(space, goals, most, flow, totals, watch)
                     : by_costs(space, goals, limit, flow, totals, watch);
    });
    return flow;
}

}  // namespace mazewalk
