// The queue of windows, and the way back through them. search.hpp explains the idea.
#pragma once

#include <unordered_map>

#include "core/buckets.hpp"
#include "tuned/fast_sweeping/jumps.hpp"
#include "tuned/fast_sweeping/search.hpp"

namespace mazewalk {

template <class Number>
class WindowQueue {
public:
    // Nothing that costs `bound` or more is of interest. `world` is as in `Sheet`.
    WindowQueue(const Grid& grid, const Tariff& tariff, const World* world, Settle<Number> settle, Number bound)
        : grid_(grid), tariff_(tariff), world_(world), layout_(grid), settle_(settle), bound_(bound) {
        memory_->blocks.fit(layout_.count());
    }

    // Until the goal's total is final; or without a guide, until every total is.
    void run(const Cells& starts, const Guide& guide, Watch& watch) {
        auto& queue = memory_->queue;
        const double side = std::min(tariff_.down, tariff_.across);
        compass_ = guide.compass, lower_bound_ = guide.bound;
        drops_dead_ends_ = guide.has_goal() && tariff_.open_sides == 2;
        queue.begin(0, (guide.compass ? 0.5 : 1) * side * grid_.least_paid, kPitch * side * grid_.least_cost);
        queue.order = [this, &guide](const Entry& entry) { return entry.total - rough_estimate(*entry.window, guide); };
        for (Cell start : starts) enter(start, 0);
        while (queue.advance() && queue.floor() < bound_) {
            queue.drain_in_runs(kBatch, [&](const Entry* entries, std::size_t count) {
                Entry batch[kBatch];
                std::size_t current = 0;
                for (std::size_t at = 0; at < count; ++at) {
                    batch[current] = entries[at], current += entries[at].total == entries[at].window->key;
                }
                for (std::size_t at = 0; at < current; ++at) {
                    if (grid_.costs && at + 1 < current) fetch(*batch[at + 1].window);
                    if (batch[at].window->key != kUnreached<Number>) take(*batch[at].window, guide);
                }
                watch.searched((compass_ ? 24 : 16) * Index(current));
            });
        }
    }

    // Null if the search did not get there.
    const Window<Number>* window(Index number) const { return memory_->blocks.find(number); }

    // The least that any window has for it.
    Number total(Cell cell) const {
        Number least = kUnreached<Number>;
        for (int nth = 0; nth < 4; ++nth) {
            if (const Window<Number>* known = window_with(cell, nth))
                least = std::min(least, known->total(cell.row - known->corner.row, cell.col - known->corner.col));
        }
        return least;
    }

    bool has_goal() const { return last_; }
    bool met_bound() const { return met_bound_; }

    // By cell, the last jump that lowered its total.
    struct Arrival {
        Cell from;
        Number before;  // the total there
        std::uint8_t code;
    };
    const std::unordered_map<Index, Arrival>& arrivals() const { return arrivals_; }

    // Every move but a jump must have a cost.
    Path walk_back(Cell cell) const {
        Path path{cell, {}};
        path.back.reserve(256);
        const Window<Number>* here = last_;
        Number total = bound_;
        for (int likely = kUp; total > 0 || (world_ && arrivals_.count(grid_.flat(cell)));) {
            int move = here ? move_back(*here, cell, total, likely) : kStay;
            // On an edge, the total may have come from any window that shares the cell.
            for (int nth = 0; move == kStay && nth < 4; ++nth) {
                if ((here = window_with(cell, nth))) move = move_back(*here, cell, total, likely);
            }
            if (move == kStay) {
                const Arrival& jump = arrivals_.at(grid_.flat(cell));
                path.prepend(cell = jump.from, jump.code);
                total = jump.before, here = nullptr;
            } else {
                cell = after(cell, likely = move);
                path.back.push_back(std::uint8_t(world_ ? world_->code_of(cell, move ^ 2) ^ 2 : move));
            }
        }
        return path;
    }

private:
    static constexpr std::size_t kBatch = 32;
    struct Entry {
        double total;  // the window's key when it joined
        Window<Number>* window;
    };

    // What its key holds of the cost that is left, near enough for the queue to keep order by.
    double rough_estimate(const Window<Number>& window, const Guide& guide) const {
        const double down = double(gap(window.corner.row, guide.goal.row)) * tariff_.down,
                     across = double(gap(window.corner.col, guide.goal.col)) * tariff_.across;
        return window.estimate +
               guide.least_cost * (down + across - (tariff_.diagonal ? 0.6 * std::min(down, across) : 0));
    }

    static bool holds(Cell corner, Cell cell) {
        return (unsigned(cell.row - corner.row) | unsigned(cell.col - corner.col)) < 8;
    }

    // Up to four windows hold a cell. Null if that one does not, or if the search did not get there.
    const Window<Number>* window_with(Cell cell, int nth) const {
        const Cell last = layout_.corner_at(cell), corner{last.row - nth / 2 * kPitch, last.col - nth % 2 * kPitch};
        return layout_.has(corner) && holds(corner, cell) ? window(layout_.number(corner)) : nullptr;
    }

    // A diagonal needs both its ends open anyway, so the rule about its sides is one about the whole block.
    static Word closed_corners(Word open, int open_sides) {
        const Word falling = open & open >> 9, rising = open >> 1 & open >> 8;
        const Word with_a_side = (falling & (open >> 1 | open >> 8)) | (rising & (open | open >> 9));
        const Word passable = open_sides == 2 ? falling & rising : open_sides == 1 ? with_a_side : ~Word{0};
        return ~passable | kRightColumn | Word{0xff} << 56;
    }

    MAZEWALK_INLINE Window<Number>& window_at(Cell corner, Index number) {
        if (Window<Number>* known = memory_->blocks.find(number)) return *known;
        Window<Number>& window = *memory_->blocks.add(number);
        for (Number& total : window.totals) total = kUnreached<Number>;
        for (auto& edge : window.edges) std::fill_n(edge, 8, kUnreached<Number>);
        window.open = grid_.block_at(corner);
        window.closed_corners[0] = window.closed_corners[1] = closed_corners(window.open, tariff_.open_sides);
        window.tails = 0, window.estimate = 0;
        window.corner = corner, window.number = number, window.key = kUnreached<Number>, window.is_turned = 0;
        window.exits = exits_of(corner);
        window.was_taken = false;
        if (world_) fit_to_world(window);
        if (compass_) {
            window.tables = compass_->choose(number);
            if (grid_.costs) fetch(window);
        }
        return window;
    }

    MAZEWALK_NO_INLINE void fit_to_world(Window<Number>& window) const {
        const Cell corner = window.corner;
        window.tails = window.open & jump_tails(*world_, corner);
        if (const int axis = world_->stagger_axis) {
            // From a shifted line of hexagons to the next, only the falling diagonal is a move.
            const Word even_lines = axis == 1 ? 0x00ff00ff00ff00ff : 0x5555555555555555;
            const Word shifted = world_->line_of(corner) == world_->shifted_parity ? even_lines : ~even_lines;
            window.closed_corners[0] |= ~shifted, window.closed_corners[1] |= shifted;
        }
        if (!lower_bound_) return;
        const Cell middle{std::min(corner.row + 4, grid_.rows - 1), std::min(corner.col + 4, grid_.cols - 1)};
        const double to_any_cell = 4 * (tariff_.down + tariff_.across) * grid_.least_cost;
        window.estimate = Number(std::max((*lower_bound_)(middle)*per_length() - to_any_cell, 0.0));
    }

    // What a length of 1 in the world comes to in the tariff.
    double per_length() const { return tariff_.down / world_->sheet->down / world_->unit; }

    void enter(Cell cell, Number total) {
        const Cell corner = layout_.corner_at(cell);
        Window<Number>& window = window_at(corner, layout_.number(corner));
        window.totals[window.slot(cell.row - corner.row, cell.col - corner.col)] = total;
        wake(window, total, kUp);
    }

    MAZEWALK_NO_INLINE void take_jumps(const Window<Number>& window) {
        const GridSpace<> space(grid_, *world_);
        for (Word tails = window.tails; tails; tails &= tails - 1) {
            const int bit = lowest_bit(tails);
            const Cell tail = cell_at(window.corner, bit);
            const Number before = window.total(bit / 8, bit % 8);
            if (before >= kUnreached<Number>) continue;
            each_jump(space, tail, [&](int code, Cell head, double cost) {
                const double price = cost * per_length();
                const double reached = before + (std::is_same_v<Number, Whole> ? std::round(price) : price);
                met_bound_ |= reached >= bound_;
                if (reached >= bound_ || reached >= total(head)) return;
                arrivals_[grid_.flat(head)] = {tail, before, std::uint8_t(code)};
                enter(head, Number(reached));
            });
        }
    }

    // A byte for each side, with a bit for each cell whose total the neighbour needs. A path needs only those that
    // lead further, and in a map every window that holds a cell must agree on it.
    MAZEWALK_INLINE std::uint32_t exits_of(Cell corner) const {
        const auto all_if = [](bool has_neighbour) { return has_neighbour ? 0xffu : 0u; };
        const std::uint32_t all = all_if(corner.row > 0) | all_if(corner.col > 0) << 8 |
                                  all_if(corner.row + 8 < grid_.rows) << 16 | all_if(corner.col + 8 < grid_.cols) << 24;
        if (!drops_dead_ends_) return all;
        const auto column = [](Word cells) { return std::uint32_t((cells & kLeftColumn) * 0x0102040810204080 >> 56); };
        return all & (std::uint32_t(grid_.block_at(after(corner, kUp)) & 0xff) |
                      column(grid_.block_at(after(corner, kLeft))) << 8 |
                      std::uint32_t(grid_.block_at(after(corner, kDown)) >> 56) << 16 |
                      column(grid_.block_at(after(corner, kRight)) >> 7) << 24);
    }

    MAZEWALK_INLINE void wake(Window<Number>& window, Number key, int side) {
        if ((key += window.estimate) >= window.key) return;
        window.key = key, window.woken_side = side;
        memory_->queue.push(key, {double(key), &window});
    }

    // Only just before they are needed: rows that lie a power of two apart push each other out of the cache.
    MAZEWALK_INLINE void fetch(const Window<Number>& window) const {
        const Cell corner = window.corner;
        for (std::size_t at = 0; at < offsetof(Window<Number>, open); at += 64)
            prefetch(reinterpret_cast<const char*>(&window) + at);
        if (!grid_.contains(after(corner, kDownRight, kPitch))) return;
        const auto* const costs = cost_table<Number>(grid_) + grid_.flat(corner);
        for (Index row = 0; row < 8; ++row)
            prefetch(costs + row * grid_.cols), prefetch(costs + row * grid_.cols + kPitch);
    }

    MAZEWALK_INLINE void take(Window<Number>& window, const Guide& guide) {
        const Cell corner = window.corner;
        Change<Number> changes[4];
        window.key = kUnreached<Number>;
        for (Index side = 0; compass_ && !window.was_taken && side < 4; ++side) {
            const Index number = window.number + Index{kRowStep[side]} * layout_.cols + kColStep[side];
            compass_->expect(std::clamp<Index>(number, 0, layout_.count() - 1));
        }
        // Order begins only once each window is taken twice, on average.
        memory_->queue.expanded(window.was_taken ? 0 : 4, window.was_taken);
        settle_(window, grid_, tariff_, guide, changes);
        if (guide.has_goal() && holds(corner, guide.goal)) {
            const Number total = window.total(guide.goal.row - corner.row, guide.goal.col - corner.col);
            met_bound_ |= total < kUnreached<Number>;
            if (total < bound_) bound_ = total, last_ = &window;
        }
        const std::uint32_t exits = window.exits;
        unsigned sides = 0;
        for (int side = 0; side < 4; ++side)
            sides |= unsigned(((changes[side].lanes & exits >> 8 * side) != 0)) << side;
        for (; sides; sides &= sides - 1) {
            const int side = lowest_bit(sides);
            if (changes[side].key >= bound_) {
                met_bound_ = true;
                continue;
            }
            const Index number = window.number + Index{kRowStep[side]} * layout_.cols + kColStep[side];
            Window<Number>& next = window_at(after(corner, side, kPitch), number);
            std::memcpy(next.edges[side ^ 2], window.edges[side], sizeof window.edges[side]);
            wake(next, changes[side].key, side ^ 2);
        }
        if (window.tails) take_jumps(window);
    }

    // A move inside the window by which the cell costs no more than `total`, which becomes that of the cell before; or
    // kStay. The `likely` one is tried first, which also keeps a path straight where many tie.
    MAZEWALK_INLINE int move_back(const Window<Number>& window, Cell cell, Number& total, int likely) const {
        const int row = cell.row - window.corner.row, col = cell.col - window.corner.col;
        const double* const cost = grid_.costs ? grid_.costs + grid_.flat(cell) : nullptr;
        const auto explains = [&](int move) MAZEWALK_INLINE_LAMBDA {
            const int from_row = row + kRowStep[move], from_col = col + kColStep[move];
            if (unsigned(from_row | from_col) >= 8) return false;
            const Number before = window.total(from_row, from_col);
            if (before >= total) return false;
            if (move >= 4 &&
                window.closed_corners[move & 1] >> (8 * std::min(row, from_row) + std::min(col, from_col)) & 1)
                return false;
            const double rate =
                cost ? tariff_.rate(cost[Index{kRowStep[move]} * grid_.cols + kColStep[move]], *cost) : 1;
            return before + tariff_.length(move) * rate <= total && (total = before, true);
        };
        if (explains(likely)) return likely;
        MAZEWALK_UNROLL
        for (int move = 0; move < 8; ++move) {
            if (move < tariff_.moves() && explains(move)) return move;
        }
        return kStay;
    }

    const Grid grid_;
    const Tariff tariff_;
    const World* const world_;
    const WindowLayout layout_;
    const Settle<Number> settle_;
    Lease<BestFirstMemory<Window<Number>, Entry>> memory_;
    const Compass* compass_ = nullptr;
    const LowerBound* lower_bound_ = nullptr;
    std::unordered_map<Index, Arrival> arrivals_;
    Number bound_;
    bool met_bound_ = false, drops_dead_ends_ = false;
    const Window<Number>* last_ = nullptr;  // that gave the goal its total
};

}  // namespace mazewalk
