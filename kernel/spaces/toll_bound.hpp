// A lower bound on the cost to the goals, for a walker that may break a few walls.
//
// Let any number be broken, each for a toll. No true path is cheaper than the cheapest of those, less the tolls of
// all the breaks that it has left. That holds for any toll, and the best of a few is taken (Lagrangian relaxation).
#pragma once

#include "core/watch.hpp"
#include "core/world.hpp"

namespace mazewalk {

class TollBound {
public:
    static bool suits(const Grid& grid, const World& world) { return world.tariff && grid.dearest_cost < 1e50; }

    TollBound(const Grid& grid, const World& world, const Cells& starts, const Cells& goals, Index breaks,
              Watch& watch);

    MAZEWALK_INLINE double operator()(Cell cell, Index breaks_left) const {
        // With the mean, half the toll of a wall is paid on leaving it.
        const double refund = toll_ * (double(breaks_left) + (grid_.is_open(cell) ? 0 : share_left_));
        return totals_[std::size_t(grid_.flat(cell))] * (1 - kRounding) - refund;
    }

private:
    static constexpr double kRounding = 1e-11;

    const Grid grid_;
    const double share_left_;
    double toll_ = 0;  // the most that any move pays
    std::vector<double> totals_;
};

}  // namespace mazewalk
