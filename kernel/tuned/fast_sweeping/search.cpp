#include "tuned/fast_sweeping/search.hpp"

#include <cmath>

#include "core/cpu.hpp"
#include "search/a_star.hpp"
#include "spaces/space.hpp"
#include "tuned/fast_sweeping/window_queue.hpp"

namespace mazewalk {
namespace {

// Their ratio is so close to the root of 2 that paths with fewer than kStraight diagonals keep their order.
constexpr Whole kStraight = 13860, kDiagonal = 19601;
constexpr Whole kHighestWhole = kStraight * kDiagonal;

WindowCode best_code(const Tariff& tariff) {
#ifdef MAZEWALK_AVX2
    if (use_avx2()) return avx2_window_code(tariff);
#endif
    return portable_window_code(tariff);
}

// Copies those of eight codes that are not kNoMove.
void merge_moves(std::uint8_t* moves, const std::uint8_t* codes) {
    const Word none = (load_word(codes) >> 7 & kLeftColumn) * 0xff;
    store_word(moves, (load_word(moves) & none) | (load_word(codes) & ~none));
}

void copy_out(const Grid& grid, Cell corner, const double* block, const std::uint8_t* codes, double* totals,
              std::uint8_t* moves) {
    const int height = std::min(8, grid.rows - corner.row), width = std::min(8, grid.cols - corner.col);
    for (int row = 0; row < height; ++row) {
        const Index at = grid.flat(after(corner, kDown, row));
        if (width == 8) {
            std::memcpy(totals + at, block + 8 * row, 8 * sizeof(double));
            if (moves) merge_moves(moves + at, codes + 8 * row);
            continue;
        }
        std::copy_n(block + 8 * row, width, totals + at);
        for (int col = 0; moves && col < width; ++col) {
            if (codes[8 * row + col] != kNoMove) moves[at + col] = codes[8 * row + col];
        }
    }
}

// The moves that explain the totals, backwards. Where moves are free the totals are level, and show no way by
// themselves.
struct WaysBack : SpaceDefaults {
    using Node = Cell;
    using Total = std::uint32_t;
    static constexpr int kMoves = 8;

    const Grid& grid;
    const Tariff& tariff;
    const WindowQueue<double>& spread;

    Index block_count() const { return grid.tile_count(); }
    Index block_of(Cell cell) const { return grid.tile_of(cell); }
    static Cell predecessor(Cell cell, int move) { return after(cell, move ^ 2); }

    template <class Visit>
    void each_move(Cell cell, Visit visit) const {
        const double total = spread.total(cell);
        for (int move = 0; move < tariff.moves(); ++move) {
            const Cell from = after(cell, move);
            const int sides = grid.is_open({from.row, cell.col}) + grid.is_open({cell.row, from.col});
            if (!grid.is_open(from) || sides < tariff.open_sides) continue;
            const double rate = tariff.rate(grid.costs[grid.flat(from)], grid.costs[grid.flat(cell)]);
            if (spread.total(from) + tariff.length(move) * rate <= total) visit(move, from, 1, true);
        }
    }

    Path path(const CellSet& starts, Cell goal, Watch& watch) const {
        AStar search(*this, {goal}, &starts, NoEstimate{}, watch);
        Legs legs;
        search.walk_back(search.closest_goal().value(),
                         [&](Cell, int move, Cell to) { legs.push_back({to, move ^ 2}); });
        return path_of(legs, goal);
    }
};

}  // namespace

Whole whole_unit(const Grid& grid, const Tariff& tariff) {
    const bool can_be_whole =
        tariff.diagonal ? tariff.diagonal == std::sqrt(2.0) && !grid.costs : !grid.costs || grid.small_costs;
    const Whole unit = tariff.diagonal ? kStraight : 1;
    const double highest_estimate = unit * grid.least_cost * (double(grid.rows) + grid.cols + 16);
    return tariff.is_plain() && can_be_whole && highest_estimate < kHighestWhole ? unit : 0;
}

bool suits_sweeps(const Grid& grid, const Tariff& tariff, bool takes_free_cells) {
    const double highest = grid.dearest_cost * (tariff.down + tariff.across) * double(grid.cell_count());
    const double least = takes_free_cells ? grid.least_paid : grid.least_cost;
    const double least_move = std::min(tariff.down, tariff.across) * least;
    return highest < 1e300 && highest < 1e15 * least_move && std::min(least_move, least) > 1e-300;
}

std::optional<Path> sweep_path(const Grid& grid, const Tariff& tariff, const Cells& starts, const Guide& guide,
                               Watch& watch) {
    const WindowCode code = best_code(tariff);
    if (const double unit = whole_unit(grid, tariff)) {
        Guide scaled = guide;
        std::optional<Compass> compass;
        if (guide.compass) scaled.compass = &compass.emplace(*guide.compass);
        if (compass) compass->step = std::round(compass->step * unit);
        if (compass && compass->step * 65536 > 2 * kUnreached<Whole>) scaled.compass = nullptr;  // it would overflow
        const Tariff whole{unit, unit, tariff.diagonal ? kDiagonal : 0.0, tariff.open_sides, 0};
        WindowQueue<Whole> spread(grid, whole, code.settle_whole, kHighestWhole);
        spread.run(starts, scaled, watch);
        if (spread.has_goal()) return spread.walk_back(guide.goal);
        if (!spread.met_bound()) return std::nullopt;
    }
    WindowQueue<double> spread(grid, tariff, code.settle, kInfinity);
    spread.run(starts, guide, watch);
    if (!spread.has_goal()) return std::nullopt;
    return grid.least_cost > 0 ? spread.walk_back(guide.goal)
                               : WaysBack{{}, grid, tariff, spread}.path(CellSet(starts), guide.goal, watch);
}

void sweep_map(const Grid& grid, const Tariff& tariff, const Cells& starts, double limit, double* totals,
               std::uint8_t* moves, Watch& watch) {
    limit *= 1 + kTolerance;
    const WindowCode code = best_code(tariff);
    const WindowLayout layout(grid);
    WindowQueue<double> spread(grid, tariff, code.settle, std::nextafter(limit, kInfinity));
    spread.run(starts, Guide{}, watch);

    alignas(64) double block[64], unreached[64];
    std::fill_n(unreached, 64, kInfinity);
    std::uint8_t codes[64];
    Index number = 0;
    for (Cell corner{0, 0}; number < layout.count(); corner = {corner.row + kPitch, 0}) {
        for (const Index end = number + layout.cols; number < end; ++number, corner.col += kPitch) {
            // The windows lie in memory in the order that the search met them.
            if (const Window<double>* soon = spread.window(std::min(number + 4, layout.count() - 1))) {
                for (int row = 0; row < 8; ++row) prefetch(soon->totals + 8 * row);
                prefetch(&soon->is_turned);
            }
            const Window<double>* const window = spread.window(number);
            if (window) code.read_out(*window, grid, tariff, limit, block, moves ? codes : nullptr);
            copy_out(grid, corner, window ? block : unreached, codes, totals, window ? moves : nullptr);
        }
        watch.searched(layout.cols);
    }
}

}  // namespace mazewalk
