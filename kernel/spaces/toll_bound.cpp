#include "spaces/toll_bound.hpp"

#include "core/costs.hpp"
#include "core/pack.hpp"
#include "plan.hpp"

namespace mazewalk {

TollBound::TollBound(const Grid& grid, const World& world, const Cells& starts, const Cells& goals, Index breaks,
                     Watch& watch)
    : grid_(grid), share_left_(world.share_left()) {
    constexpr double kGrowth = 4;
    const auto count = std::size_t(grid.cell_count());
    std::vector<Word> tiles(std::size_t(grid.tile_count()));
    pack(std::vector<std::uint8_t>(count).data(), grid.rows, grid.cols, tiles.data());
    std::vector<double> costs(count), totals(count);
    double best = -kInfinity, surcharge = kGrowth * grid.least_paid;
    for (;; surcharge *= kGrowth) {
        for (Cell cell{0, 0}; cell.row < grid.rows; ++cell.row) {
            for (cell.col = 0; cell.col < grid.cols; ++cell.col) {
                const Index at = grid.flat(cell);
                costs[std::size_t(at)] = !grid.is_open(cell) ? 1 + surcharge : grid.costs ? grid.costs[at] : 1;
            }
        }
        Grid open{tiles.data(), grid.rows, grid.cols, grid.stride, costs.data()};
        measure_costs(open);
        totals.resize(count);
        Planner(open).cost_map(*world.reversed, goals, kInfinity, totals.data(), nullptr, watch);
        const double toll = surcharge * std::max({world.steps[0][kUp].length, world.steps[0][kLeft].length,
                                                  world.steps[0].back().length});
        double bound = kInfinity;
        for (Cell start : starts)
            bound = std::min(bound, totals[std::size_t(grid.flat(start))] - toll * double(breaks));
        if (bound <= best) return;
        best = bound, toll_ = toll, totals_.swap(totals);
        if (surcharge > grid.dearest_cost * double(count)) return;  // more than any way round
    }
}

}  // namespace mazewalk
