// Settles a window by sweeping it, a row of eight cells at a time.
//
// A sweep down and a sweep up try every move but left and right. The window is then turned, rows into columns, and
// swept again, until a turn changes nothing. wide.cpp and narrow.cpp each include this.
#include "tuned/fast_sweeping/row.hpp"

MAZEWALK_INLINE unsigned row_of(Word bits, int row) { return unsigned(bits >> 8 * row) & 0xff; }

// Zeros where the window hangs over the grid's edge.
template <class Cost>
MAZEWALK_NO_INLINE void copy_costs(const Grid& grid, const Cost* costs, Cell corner, Cost* copied) {
    std::fill_n(copied, 64, Cost{0});
    for (int row = 0; row < std::min(8, grid.rows - corner.row); ++row) {
        std::copy_n(costs + grid.flat(after(corner, kDown, row)), std::min(8, grid.cols - corner.col),
                    copied + 8 * row);
    }
}

// `kPlain` is the tariff's `is_plain()`.
template <class Row, bool kDiagonal, bool kPlain>
struct Sweeps {
    using Number = typename Row::Number;

    // Of a window's cells, in one orientation. With a plain tariff, `entering` is the price of a straight move.
    struct Prices {
        Row entering[8], leaving[8];  // walls have an infinite price
        Row gates[2][7];              // for the blocks between two rows: 0, or kUnreached if a diagonal is closed
        const Row* rising_gates;      // the same as those of the falling diagonals, except among hexagons
        Row straight, diagonal;
    };

    static MAZEWALK_INLINE void price(const Window<Number>& window, const Grid& grid, const Tariff& tariff,
                                      Prices* prices) {
        Row cells[2][8];
        const bool has_costs = grid.costs;  // read once, or GCC for ARM warns that `cells` may be unset
        if (has_costs) {
            const auto* const table = cost_table<Number>(grid);
            std::decay_t<decltype(*table)> copied[64];
            const bool is_inside = grid.contains(after(window.corner, kDownRight, kPitch));
            if (!is_inside) copy_costs(grid, table, window.corner, copied);
            const auto* const costs = is_inside ? table + grid.flat(window.corner) : copied;
            MAZEWALK_UNROLL
            for (int row = 0; row < 8; ++row)
                cells[0][row] = Row::load(costs + Index{row} * (is_inside ? grid.cols : 8));
            Row::transpose(cells[0], cells[1]);
        }
        MAZEWALK_UNROLL
        for (int turned = 0; turned < 2; ++turned) {
            Prices& now = prices[turned];
            const Word walls = turned ? transposed(~window.open) : ~window.open;
            const auto gate = [&](int slope) MAZEWALK_INLINE_LAMBDA {
                const Word closed = turned ? transposed(window.closed_corners[slope]) : window.closed_corners[slope];
                MAZEWALK_UNROLL
                for (int row = 0; row < 7; ++row) now.gates[slope][row] = Row::unreached_at(closed, row);
                now.rising_gates = now.gates[slope];
            };
            if (kDiagonal) gate(0);
            if (kDiagonal && window.closed_corners[0] != window.closed_corners[1]) gate(1);
            now.straight = Row::all(turned ? tariff.across : tariff.down), now.diagonal = Row::all(tariff.diagonal);
            MAZEWALK_UNROLL
            for (int row = 0; row < 8; ++row) {
                Row cost = has_costs ? cells[turned][row] : kPlain ? now.straight : Row::all(1);
                if constexpr (!kPlain) {
                    cost = min(cost, Row::all(kHighestCost));  // so that 0 times it is 0
                    now.leaving[row] = cost * Row::all(tariff.share_left);
                    cost = cost * Row::all(1 - tariff.share_left);
                }
                now.entering[row] = max(cost, Row::unreached_at(walls, row));
            }
        }
    }

    struct Offers {
        Row straight, from_lower, from_higher;  // the last two come from the lane before and the lane after
        Row diagonal;                           // the better of those
    };

    // What the cells of row `to` would cost by a move from the row beside it.
    static MAZEWALK_INLINE Offers offers(Row totals, const Prices& prices, int from, int to) {
        const Row entering = prices.entering[to], leaving = kPlain ? entering : prices.leaving[from];
        const Row straight = totals + (kPlain ? entering : prices.straight * (leaving + entering));
        if constexpr (!kDiagonal) return {straight, straight, straight, straight};
        // The last gate is always closed, so nothing comes round from the far end.
        const Row falling = prices.gates[0][std::min(from, to)], rising = prices.rising_gates[std::min(from, to)];
        const Row lower = max(totals, from < to ? falling : rising).rotated_up();
        const Row higher = max(totals.rotated_down(), from < to ? rising : falling);
        if constexpr (kPlain) {
            const Row price =
                std::is_same_v<Number, Whole> ? max(entering, prices.diagonal) : entering * prices.diagonal;
            return {straight, lower + price, higher + price, min(lower, higher) + price};
        }
        const Row from_lower = lower + prices.diagonal * (leaving.rotated_up() + entering);
        const Row from_higher = higher + prices.diagonal * (leaving.rotated_down() + entering);
        return {straight, from_lower, from_higher, min(from_lower, from_higher)};
    }

    static MAZEWALK_INLINE void lower(Row* rows, const Prices& prices, int from, int to) {
        const Offers by = offers(rows[from], prices, from, to);
        rows[to] = min(rows[to], by.straight);
        if constexpr (kDiagonal) rows[to] = min(rows[to], by.diagonal);
    }

    // Whether the rows are as they were `before`, and no straight move between them improves any.
    static MAZEWALK_INLINE bool are_stable(const Row* rows, const Row* before, const Prices& prices) {
        Row best[8];
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) {
            best[row] =
                min(rows[row], min(rows[std::max(row - 1, 0)], rows[std::min(row + 1, 7)]) + prices.entering[row]);
        }
        return Row::are_equal(best, before);
    }

    static MAZEWALK_INLINE Row estimates(const Window<Number>& window, int side, const Tariff& tariff,
                                         const Guide& guide) {
        static constexpr Number kLanes[8] = {0, 1, 2, 3, 4, 5, 6, 7};
        const Cell first = side < kDown ? window.corner : after(window.corner, side, kPitch);
        const double rows = first.row - guide.goal.row, cols = first.col - guide.goal.col;
        const Row lanes = Row::load(kLanes) + Row::all(side & 1 ? rows : cols);
        const Row along = max(lanes, lanes * Row::all(-1)), off = Row::all(std::abs(side & 1 ? cols : rows));
        const auto price_of = [&](double length) { return length * guide.least_cost; };
        Row bound = along * Row::all(price_of(tariff.length(side ^ 1))) + off * Row::all(price_of(tariff.length(side)));
        if (kDiagonal)
            bound = bound + min(along, off) * Row::all(price_of(tariff.diagonal - tariff.down - tariff.across));
        return guide.compass ? max(bound, Row::load(window.bounds[side]) * Row::all(guide.compass->step)) : bound;
    }

    static void settle(Window<Number>& window, const Grid& grid, const Tariff& tariff, const Guide& guide,
                       Change<Number>* changes) {
        Prices prices[2];
        price(window, grid, tariff, prices);
        Row rows[8], edges[4];
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) rows[row] = Row::load(window.totals + 8 * row);
        int turned = window.woken_side & 1;
        MAZEWALK_UNROLL
        for (int side = 0; side < 4; ++side) edges[side] = Row::load(window.edges[side]);
        if (turned != window.is_turned) Row::transpose(rows, rows);

        // A turn that changes nothing proves that none of its own moves improves a cell. That leaves the straight moves
        // of the turn before. Such a move, from x to y, can improve y only if x improved after it was tried, from a
        // cell z beside y. But z to x to y costs no less than z to y, which this turn tried, provided that both kinds
        // of straight move are equally long. Otherwise the turn before must have changed nothing either.
        const int quiet_turns_needed = kDiagonal && tariff.down != tariff.across ? 2 : 1;
        // Without costs or cut corners, even two diagonals lose to straight moves, so only those need to be tried.
        const bool needs_no_zigzag = kPlain && !grid.costs && tariff.open_sides == 2;
        int quiet_turns = 0;
        for (bool is_first = true;; is_first = false, turned ^= 1) {
            Row before[8];
            MAZEWALK_UNROLL
            for (int row = 0; row < 8; ++row) before[row] = rows[row];
            rows[0] = min(rows[0], edges[turned]), rows[7] = min(rows[7], edges[turned + 2]);
            if (kDiagonal && !is_first && needs_no_zigzag && are_stable(rows, before, prices[turned])) {
                edges[turned] = rows[0], edges[turned + 2] = rows[7];
                break;
            }
            MAZEWALK_UNROLL
            for (int row = 0; row < 7; ++row) {
                lower(rows, prices[turned], row, row + 1);
                lower(rows, prices[turned], 7 - row, 6 - row);
            }
            edges[turned] = rows[0], edges[turned + 2] = rows[7];
            quiet_turns = !is_first && Row::are_equal(rows, before) ? quiet_turns + 1 : 0;
            if (quiet_turns == quiet_turns_needed) break;
            Row::transpose(rows, rows);
        }

        window.is_turned = turned;
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) rows[row].store(window.totals + 8 * row);
        // As late as this, the tables have had time to arrive from memory.
        if (guide.compass && !window.was_taken) guide.compass->read(window.number, window.tables, window.bounds[0]);
        window.was_taken = true;
        MAZEWALK_UNROLL
        for (int side = 0; side < 4; ++side) {
            const Row before = Row::load(window.edges[side]);
            edges[side].store(window.edges[side]);
            Row sums = edges[side];
            if (guide.least_cost > 0) sums = sums + estimates(window, side, tariff, guide);
            changes[side] = {edges[side].below(before), sums.kept_if_below(edges[side], before).least()};
        }
    }

    static void read_out(const Window<Number>& window, const Grid& grid, const Tariff& tariff, double limit,
                         double* totals, std::uint8_t* moves) {
        Row rows[2][8];
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) rows[window.is_turned][row] = Row::load(window.totals + 8 * row);
        Row::transpose(rows[window.is_turned], rows[!window.is_turned]);
        Word wanted = 0;
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) {
            const unsigned beyond = Row::all(std::min(limit, kHighestCost)).below(rows[0][row]);
            max(rows[0][row], Row::unreached_at(beyond, 0)).store(totals + 8 * row);
            wanted |= Word{beyond ^ 0xff} << 8 * row;
        }
        if (!moves) return;

        Prices prices[2];
        price(window, grid, tariff, prices);
        Word worse[8] = {};  // by the move back: the cells that it does not explain
        MAZEWALK_UNROLL
        for (int row = 0; row < 7; ++row) {
            const Offers down = offers(rows[0][row], prices[0], row, row + 1);
            const Offers up = offers(rows[0][row + 1], prices[0], row + 1, row);
            const Row above = rows[0][row], below = rows[0][row + 1];
            const int shift = 8 * row;
            worse[kUp] |= Word{below.below(down.straight)} << shift << 8;
            worse[kDown] |= Word{above.below(up.straight)} << shift;
            worse[kLeft] |= Word{rows[1][row + 1].below(offers(rows[1][row], prices[1], row, row + 1).straight)}
                            << shift << 8;
            worse[kRight] |= Word{rows[1][row].below(offers(rows[1][row + 1], prices[1], row + 1, row).straight)}
                             << shift;
            if constexpr (kDiagonal) {
                worse[kUpLeft] |= Word{below.below(down.from_lower)} << shift << 8;
                worse[kUpRight] |= Word{below.below(down.from_higher)} << shift << 8;
                worse[kDownLeft] |= Word{above.below(up.from_lower)} << shift;
                worse[kDownRight] |= Word{above.below(up.from_higher)} << shift;
            }
        }
        Word code_bits[3] = {}, left = wanted;
        MAZEWALK_UNROLL
        for (int move = 0; move < (kDiagonal ? 8 : 4); ++move) {
            const bool is_sideways = kRowStep[move] == 0;
            const Word fits =
                ~worse[move] & ((is_sideways ? kColStep : kRowStep)[move] < 0 ? ~Word{0} << 8 : ~Word{0} >> 8);
            const Word taken = left & (is_sideways ? transposed(fits) : fits);
            left ^= taken;
            for (int bit = 0; bit < 3; ++bit) code_bits[bit] |= move >> bit & 1 ? taken : 0;
        }
        MAZEWALK_UNROLL
        for (int row = 0; row < 8; ++row) {
            Word codes = kBitsAsBytes[row_of(left | ~wanted, row)] * kNoMove;
            for (int bit = 0; bit < 3; ++bit) codes |= kBitsAsBytes[row_of(code_bits[bit], row)] << bit;
            store_word(moves + 8 * row, codes);
        }
    }
};

template <bool kDiagonal, bool kPlain>
WindowCode code_of() {
    using Real = Sweeps<Row<double>, kDiagonal, kPlain>;
    return {Real::settle, Sweeps<Row<Whole>, kDiagonal, true>::settle, Real::read_out};
}

WindowCode code_for(const Tariff& tariff) {
    if (tariff.is_plain()) return tariff.diagonal ? code_of<true, true>() : code_of<false, true>();
    return tariff.diagonal ? code_of<true, false>() : code_of<false, false>();
}
