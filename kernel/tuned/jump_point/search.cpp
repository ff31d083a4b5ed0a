#include "tuned/jump_point/search.hpp"

#include <utility>

#include "core/buckets.hpp"
#include "core/scratch.hpp"

namespace mazewalk {
namespace {

// A jump across open ground pauses after this far, so that a short query stays short on a large map.
constexpr int kLongestStraight = 8 * JumpLines::kSpan, kLongestDiagonal = 64;

// How a node was reached from the last one: some diagonal moves, then some straight ones.
struct Leg {
    std::uint8_t diagonal, diagonals, last;
    std::uint16_t straights;
};
struct Node {
    double total;
    Leg leg;
    bool expanded;
};
struct Block {
    Word present;
    Node nodes[64];
};
struct Entry {
    double total;
    Node* node;
    Cell cell;
};

class JumpSearch {
public:
    JumpSearch(const Grid& grid, const JumpLines& lines, double diagonal_cost, Cell goal)
        : grid_(grid), lines_(lines), diagonal_cost_(diagonal_cost), goal_(goal) {
        memory_->blocks.fit(grid.tile_count());
    }

    std::optional<Path> run(Cell start, Watch& watch) {
        auto& queue = memory_->queue;
        queue.begin(estimate(start), 0.5, 1);
        arrive(start, 0, {0, 0, kStay, 0});
        while (queue.advance() && queue.floor() < best_) {
            queue.drain([&](Entry entry) {
                if (entry.total > entry.node->total) return;
                queue.expanded(std::exchange(entry.node->expanded, true));
                expand(entry.cell, entry.total, entry.node->leg.last);
                watch.searched(4 + std::exchange(diagonals_tried_, 0));
            });
        }
        if (best_ == kInfinity) return std::nullopt;
        return walk_back(start);
    }

private:
    double estimate(Cell cell) const {
        const Index rows = gap(cell.row, goal_.row), cols = gap(cell.col, goal_.col);
        return double(rows + cols) + (diagonal_cost_ - 2) * double(std::min(rows, cols));
    }

    void arrive(Cell cell, double total, Leg leg) {
        const Index tile = grid_.tile_of(cell);
        Block* block = memory_->blocks.find(tile);
        if (!block) (block = memory_->blocks.add(tile))->present = 0;
        const int bit = bit_of(cell);
        Node& node = block->nodes[bit];
        // The margin keeps rounding from passing as an improvement.
        const bool known = block->present >> bit & 1;
        if (known && node.total * (1 - 1e-13) <= total) return;
        block->present |= Word{1} << bit;
        node = {total, leg, known && node.expanded};
        if (cell == goal_) {
            best_ = total;
        } else {
            memory_->queue.push(total + estimate(cell), {total, &node, cell});
        }
    }

    template <int kMove>
    void jump_straight(Cell from, double total, Leg leg) {
        int length = lines_.to_stop<kMove>(from);
        for (int clear = JumpLines::kSpan; length == 0; clear += JumpLines::kSpan) {
            const int more = clear < kLongestStraight ? lines_.to_stop<kMove>(after(from, kMove, clear)) : 1;
            if (more) length = clear + more;
        }
        const bool goal_in_line = kRowStep[kMove] ? from.col == goal_.col : from.row == goal_.row;
        if (goal_in_line) {
            const int ahead = (goal_.row - from.row) * kRowStep[kMove] + (goal_.col - from.col) * kColStep[kMove];
            if (ahead > 0 && ahead < length) length = ahead;
        }
        const Cell stop = after(from, kMove, length);
        if (!lines_.is_open(stop)) return;
        arrive(stop, total + length, {leg.diagonal, leg.diagonals, kMove, std::uint16_t(length)});
    }

    template <int kMove>
    void jump_diagonal(Cell cell, double total) {
        constexpr int kFirst = kMove & 3, kSecond = (kMove + 1) & 3;
        Leg leg{kMove, 0, kMove, 0};
        while (lines_.is_open(after(cell, kFirst)) & lines_.is_open(after(cell, kSecond)) &
               lines_.is_open(after(cell, kMove))) {
            cell = after(cell, kMove), ++diagonals_tried_;
            const double here = total + ++leg.diagonals * diagonal_cost_;
            if (cell == goal_ || leg.diagonals == kLongestDiagonal) return arrive(cell, here, leg);
            jump_straight<kFirst>(cell, here, leg);
            jump_straight<kSecond>(cell, here, leg);
        }
    }

    template <int kMove, int kSide, int kBetween>
    void turn_at_corner(Cell cell, double total) {
        const Cell side = after(cell, kSide);
        if (lines_.is_open(side) <= lines_.is_open(after(side, kMove ^ 2))) return;
        jump_straight<kSide>(cell, total, {});
        jump_diagonal<kBetween>(cell, total);
    }

    template <int kMove>
    void go_on(Cell cell, double total) {
        constexpr int kNext = (kMove + 1) & 3, kPrevious = (kMove + 3) & 3;
        jump_straight<kMove & 3>(cell, total, {});
        if constexpr (kMove < 4) {
            turn_at_corner<kMove, kNext, 4 + kMove>(cell, total);
            turn_at_corner<kMove, kPrevious, 4 + kPrevious>(cell, total);
        } else {
            jump_straight<kNext>(cell, total, {});
            jump_diagonal<kMove>(cell, total);
        }
    }

    void expand(Cell cell, double total, int last_move) {
        switch (last_move) {
            case kUp: return go_on<kUp>(cell, total);
            case kLeft: return go_on<kLeft>(cell, total);
            case kDown: return go_on<kDown>(cell, total);
            case kRight: return go_on<kRight>(cell, total);
            case kUpLeft: return go_on<kUpLeft>(cell, total);
            case kDownLeft: return go_on<kDownLeft>(cell, total);
            case kDownRight: return go_on<kDownRight>(cell, total);
            case kUpRight: return go_on<kUpRight>(cell, total);
            default:
                for (int move = kUpLeft; move <= kUpRight; ++move) expand(cell, total, move);
        }
    }

    Path walk_back(Cell start) const {
        Path path{goal_, {}};
        for (Cell cell = goal_; cell != start;) {
            const Leg leg = memory_->blocks.find(grid_.tile_of(cell))->nodes[bit_of(cell)].leg;
            path.back.insert(path.back.end(), leg.straights, std::uint8_t(leg.last ^ 2));
            path.back.insert(path.back.end(), leg.diagonals, std::uint8_t(leg.diagonal ^ 2));
            cell = after(after(cell, leg.last, -leg.straights), leg.diagonal, -leg.diagonals);
        }
        return path;
    }

    const Grid grid_;
    const JumpLines& lines_;
    const double diagonal_cost_;
    const Cell goal_;
    Lease<BestFirstMemory<Block, Entry>> memory_;
    double best_ = kInfinity;
    Index diagonals_tried_ = 0;
};

}  // namespace

std::optional<Path> jump_path(const Grid& grid, const JumpLines& lines, double diagonal_cost, Cell start, Cell goal,
                              Watch& watch) {
    return JumpSearch(grid, lines, diagonal_cost, goal).run(start, watch);
}

}  // namespace mazewalk
