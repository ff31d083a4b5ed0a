// A flat grid of four moves on which turns have a cost, and no other rule holds.
//
// Turning back never pays, so a node is a cell with an axis. A move runs along that axis for as long as it lowers the
// totals. The cells that it passes only note theirs; what waits in the queue is the turn at each.
#pragma once

#include "core/puzzle.hpp"
#include "spaces/grid_space.hpp"

namespace mazewalk {

struct OnLine {
    Cell cell;
    int axis;  // a move's lowest bit, or kAtStart
};

inline Cell cell_of(const OnLine& node) { return node.cell; }

class LineSpace : public SpaceDefaults {
public:
    using Node = OnLine;
    using Total = double;
    using Code = std::uint16_t;  // after storing a byte, the compiler would read everything again
    static constexpr int kMoves = 0, kAtStart = 2;

    LineSpace(const Grid& grid, const World& world, const Puzzle& puzzle)
        : cells_(grid, world),
          turn_(puzzle.turn_cost),
          share_left_(world.share_left()),
          // Where turns are cheap, a line is soon beaten by the next.
          longest_(int(
              std::clamp(4 * turn_ / cells_.low_move() * grid.least_paid / std::max(grid.dearest_cost, grid.least_paid),
                         2.0, 30.0))) {
        for (int move = 0; move < 4; ++move) {
            lengths_[move] = world.steps[0][std::size_t(move)].length;
            first_turns_[move] = puzzle.cost_of_turn(puzzle.heading, move);
        }
    }

    Index block_count() const { return 3 * cells_.block_count(); }
    Index block_of(const OnLine& node) const { return 3 * cells_.block_of(node.cell) + node.axis; }
    double low_move() const { return std::max(cells_.low_move(), turn_); }
    double least_move() const { return cells_.least_move(); }

    auto estimate_to(Box goals) const {
        const double least = cells_.grid().least_cost;
        return [goals, down = least * lengths_[kUp], across = least * lengths_[kLeft]](const OnLine& node) {
            const auto [row, col] = node.cell;
            return down * std::max({goals.first.row - row, row - goals.last.row, 0}) +
                   across * std::max({goals.first.col - col, col - goals.last.col, 0});
        };
    }

    // A code holds the move, the number of its steps, and in its top bit whether it is the first.
    static int move_in(int code) { return code & 3; }
    static int steps_in(int code) { return code >> 2 & 31; }
    static OnLine predecessor(const OnLine& node, int code) {
        return {after(node.cell, move_in(code) ^ 2, steps_in(code)), code >> 7 ? kAtStart : code & 1};
    }

    template <class Visit>
    MAZEWALK_INLINE void each_move(const OnLine& node, Visit visit) const {
        const Grid& grid = cells_.grid();
        const bool is_first = node.axis == kAtStart;
        for (int move = is_first ? 0 : node.axis; move < 4; move += is_first ? 1 : 2) {
            double cost = is_first ? first_turns_[move] : 0;
            Cell cell = node.cell;
            for (int steps = 1; steps <= longest_ && grid.is_open(after(cell, move)); ++steps) {
                const double left = share_left_ ? share_left_ * cells_.cost_of(cell) : 0;
                cell = after(cell, move);
                cost += lengths_[move] * (left + (1 - share_left_) * cells_.cost_of(cell));
                const int code = is_first << 7 | steps << 2 | move;
                if (!visit(code, OnLine{cell, move & 1}, cost, steps == longest_)) break;
                if (int{grid.is_open(after(cell, move ^ 1))} | grid.is_open(after(cell, move ^ 3))) {
                    visit(code, OnLine{cell, ~move & 1}, cost + turn_, true);
                }
            }
        }
    }

private:
    const GridSpace<> cells_;
    const double turn_, share_left_;
    const int longest_;  // of a move, in steps. Its last cell waits in the queue
    double lengths_[4], first_turns_[4];
};

}  // namespace mazewalk
