// A* from both ends at once. Where the estimate is weak, two small fronts hold fewer cells than one large one.
//
// Each side steers by half the difference of the two bounds, so that both search the same reweighted graph
// (Ikeda and others, 1994). No path is left to find once their lowest keys add up to more than the best so far.
#pragma once

#include "search/a_star.hpp"
#include "spaces/lower_bound.hpp"

namespace mazewalk {

template <class Space>
class Bidirectional {
public:
    Bidirectional(const Space& space, Cell start, Cell goal, Watch& watch)
        : estimate_{space.bound_to({goal, goal}), space.reversed().bound_to({start, start})},
          ahead_(space, {start}, nullptr, estimate_, watch),
          behind_(space.reversed(), {goal}, nullptr, {estimate_.behind, estimate_.ahead}, watch),
          goal_(goal) {}

    // Returns whether the search is over. After about `pause` cells it stops, and may be run again.
    bool run(Index pause = kNoLimit) {
        for (Index counts[2] = {0, 0};;) {
            const double lowest = ahead_.lowest_key(), other = behind_.lowest_key();
            if (lowest == kInfinity || other == kInfinity || lowest + other > best_ * (1 + kTolerance)) return true;
            if (counts[0] + counts[1] > pause) return false;
            const bool is_behind = counts[1] < counts[0];
            const Side& opposite = is_behind ? ahead_ : behind_;
            (is_behind ? behind_ : ahead_).take_lowest([&](const typename Side::Taken& taken) {
                ++counts[is_behind];
                const double rest = opposite.total(taken.node), whole = std::min(taken.total + rest, kHighestCost);
                if (rest < kInfinity && whole < best_) best_ = whole, meeting_ = taken.node;
            });
        }
    }

    std::optional<Path> path() const {
        if (best_ == kInfinity) return std::nullopt;
        Legs rest;
        behind_.walk_back(meeting_, [&](Cell, std::uint8_t move, Cell cell) { rest.push_back({cell, move}); });
        Path path = path_of(rest, goal_);
        ahead_.walk_back(meeting_, [&](Cell from, std::uint8_t move, Cell) { path.prepend(from, move); });
        return path;
    }

private:
    struct Balance {
        LowerBound ahead, behind;
        MAZEWALK_INLINE double operator()(Cell cell) const {
            return (std::min(ahead(cell), kHighestCost) - std::min(behind(cell), kHighestCost)) / 2;
        }
    };
    using Side = AStar<Space, Balance>;

    const Balance estimate_;
    Side ahead_, behind_;
    const Cell goal_;
    Cell meeting_{};
    double best_ = kInfinity;
};

}  // namespace mazewalk
