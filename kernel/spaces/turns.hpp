// The cheapest paths of another space, on which a move costs 1 if it turns and otherwise nothing.
//
// It runs backwards, from a goal that a search has reached. A move's waste is what it costs above the cheapest way
// into its cell, and a path may waste the tolerance. A node keeps the waste of the first path to reach it, since
// trying every trade of waste against turns would take far longer than the search. A move without waste is never
// refused, so no path of exactly the least cost has fewer turns.
#pragma once

#include "spaces/grid_space.hpp"

namespace mazewalk {

struct Heading {
    Cell cell;
    std::uint8_t move;  // by which the path leaves the cell
    double waste;
};

inline Cell cell_of(const Heading& node) { return node.cell; }

// `Costs` has `total(cell)`, the cost from the starts. A move's code is the heading before it.
template <class Space, class Costs>
class TurnSpace : public SpaceDefaults {
public:
    using Node = Heading;
    using Total = std::uint32_t;
    static constexpr int kMoves = Space::kMoves;

    TurnSpace(const Space& forwards, const Costs& costs, Cell goal)
        : back_(forwards.reversed()),
          costs_(costs),
          goal_(goal),
          steps_(int(forwards.world().steps[0].size())),
          allowance_(costs.total(goal) * kTolerance) {}

    // The last move is no turn, whichever it is.
    std::vector<Heading> starts() const {
        std::vector<Heading> nodes{{goal_, kLink, 0}};
        for (int move = 0; move < steps_; ++move) nodes.push_back({goal_, std::uint8_t(move), 0});
        return nodes;
    }

    Index block_count() const { return back_.block_count() * (steps_ + 1); }
    Index block_of(const Heading& node) const {
        return back_.block_of(node.cell) * (steps_ + 1) + std::min<int>(node.move, steps_);
    }

    // A link's code stands for "no code can undo this", so a heading of kLink goes by the number after the steps'.
    Heading predecessor(const Heading& node, int code) const {
        return {back_.predecessor(node.cell, node.move), std::uint8_t(code == steps_ ? kLink : code), 0};
    }

    template <class Visit>
    MAZEWALK_INLINE void each_move(const Heading& node, Visit visit) const {
        const double total = costs_.total(node.cell);
        back_.each_move(node.cell, [&](int move, Cell next, double cost, bool is_allowed) MAZEWALK_INLINE_LAMBDA {
            const double waste = node.waste + std::max(costs_.total(next) + cost - total, 0.0);
            if (!is_allowed || !(waste <= allowance_)) return;
            visit(std::min<int>(node.move, steps_), Heading{next, std::uint8_t(move), waste}, move != node.move, true);
        });
    }

    template <class Visit>
    void each_link(const Heading& node, Visit visit) const {
        back_.each_link(node.cell, [&](Cell next, double cost) {
            const double waste = node.waste + std::max(costs_.total(next) + cost - costs_.total(node.cell), 0.0);
            if (waste <= allowance_) visit(Heading{next, kLink, waste}, node.move != kLink);
        });
    }

    // The turns that are left: on a flat grid at least one, unless the node's line passes through the box of the ends.
    auto estimate_to(Box ends) const {
        return [ends, is_flat = back_.world().tariff.has_value()](const Heading& node) -> double {
            if (!is_flat || node.move == kLink) return 0;
            const auto line = [&](Index row, Index col) {
                return kColStep[node.move] * row - kRowStep[node.move] * col;
            };
            const auto [first, last] = ends;
            const auto [least, most] = std::minmax({line(first.row, first.col), line(first.row, last.col),
                                                    line(last.row, first.col), line(last.row, last.col)});
            return line(node.cell.row, node.cell.col) < least || line(node.cell.row, node.cell.col) > most;
        };
    }

private:
    const Space back_;
    const Costs& costs_;
    const Cell goal_;
    const int steps_;
    const double allowance_;
};

}  // namespace mazewalk
