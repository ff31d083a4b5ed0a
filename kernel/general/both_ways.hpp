// A* from both ends at once. Where the estimate is weak, two small fronts hold fewer cells than one large one.
//
// Each side steers by half the difference of the two bounds, so that both search the same reweighted graph
// (Ikeda and others, 1994). No path is left to find once their lowest keys add up to more than the best so far.
#pragma once

#include "general/cheapest.hpp"

namespace mazewalk {

template <class Space>
class BothWays {
public:
    // `backwards` has every move of `forwards` reversed, under the same code.
    BothWays(const Space& forwards, const Space& backwards, Cell start, Cell goal, Watch& watch)
        : ahead_(forwards, watch), behind_(backwards, watch), meeting_(start) {
        const auto to_goal = forwards.bound_to({goal, goal}), to_start = backwards.bound_to({start, start});
        ahead_.steer(start, to_goal, to_start);
        behind_.steer(goal, to_start, to_goal);
    }

    // Returns whether the search is over. After about `pause` cells it stops, and may be run again.
    bool run(Index pause = kNoLimit) {
        for (Index taken[2] = {0, 0};;) {
            const double lowest = ahead_.lowest_key(), other = behind_.lowest_key();
            if (lowest == kInfinity || other == kInfinity || lowest + other > best_ * (1 + kTolerance)) return true;
            if (taken[0] + taken[1] > pause) return false;
            const bool is_behind = taken[1] < taken[0];
            const Side& opposite = is_behind ? ahead_ : behind_;
            (is_behind ? behind_ : ahead_).drain([&](Cell cell, double total) {
                ++taken[is_behind];
                const double rest = opposite.total(cell);
                if (rest < kInfinity && std::min(total + rest, kHighestCost) < best_) {
                    best_ = std::min(total + rest, kHighestCost), meeting_ = cell;
                }
            });
        }
    }

    // Appends the path's cells and moves, from the start. False if there is none.
    bool trace(Cells& cells, std::vector<std::uint8_t>& moves) const {
        if (best_ == kInfinity) return false;
        const auto append = [&](Cell cell, std::uint8_t move) { cells.push_back(cell), moves.push_back(move); };
        cells.push_back(meeting_);
        ahead_.walk_back(meeting_, append);
        std::reverse(cells.begin(), cells.end()), std::reverse(moves.begin(), moves.end());
        behind_.walk_back(meeting_, append);
        return true;
    }

private:
    using Side = CheapestSearch<Space, true>;
    Side ahead_, behind_;
    double best_ = kInfinity;
    Cell meeting_;
};

}  // namespace mazewalk
