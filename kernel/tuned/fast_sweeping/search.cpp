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
    if (use_avx2()) return wide_window_code(tariff);
#endif
    return narrow_window_code(tariff);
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

// In a world with hexagons or jumps, turns the windows' moves back into its own codes, and adds the jumps.
void complete(Flow& flow, const Grid& grid, const WindowQueue<double>& spread) {
    for (Cell cell{0, 0}; flow.world().stagger_axis && cell.row < grid.rows; ++cell.row) {
        std::uint8_t* move = flow.moves.data() + grid.flat({cell.row, 0});
        for (cell.col = 0; cell.col < grid.cols; ++cell.col, ++move) *move = flow.world().code_of(cell, *move);
    }
    for (const auto& [at, jump] : spread.arrivals()) {
        std::uint8_t& move = flow.moves[std::size_t(at)];
        if (move == kNoMove && (move = jump.code) == kLink) flow.link_heads[at] = jump.from;
    }
}

}  // namespace

Whole whole_unit(const Sheet& sheet) {
    const auto& [grid, tariff, world] = sheet;
    const bool is_octile = tariff.diagonal == std::sqrt(2.0) && !grid.costs;
    const bool has_one_length = tariff.diagonal == 0 || tariff.diagonal == 1;
    const bool can_be_whole =
        (is_octile || (has_one_length && (!grid.costs || grid.small_costs))) && (!world || world->has_whole_fees);
    const Whole unit = is_octile ? kStraight : 1;
    const double highest_estimate = unit * grid.least_cost * (double(grid.rows) + grid.cols + 16);
    return tariff.is_plain() && can_be_whole && highest_estimate < kHighestWhole ? unit : 0;
}

bool suits_sweeps(const Sheet& sheet, bool takes_free_cells) {
    constexpr Index kCellsPerLink = 16;  // links are taken one at a time, whenever their window is
    const auto& [grid, tariff, world] = sheet;
    if (!runs_vector_code() || (world && Index(world->links.size()) > grid.cell_count() / kCellsPerLink)) return false;
    const double dearest =
        std::max(grid.dearest_cost * (tariff.down + tariff.across), world ? world->dearest_fee / world->unit : 0);
    const double highest = dearest * double(grid.cell_count());
    const double least = takes_free_cells ? grid.least_paid : grid.least_cost;
    const double least_move = std::min(tariff.down, tariff.across) * least;
    return highest < 1e300 && highest < 1e15 * least_move && std::min(least_move, least) > 1e-300;
}

std::optional<Path> sweep_path(const Sheet& sheet, const Cells& starts, Cell goal, const Compass* compass,
                               Watch& watch) {
    const auto& [grid, tariff, world] = sheet;
    const WindowCode code = best_code(tariff);
    std::optional<LowerBound> bound;
    const Guide guide = world ? Guide{goal, 0, nullptr, &bound.emplace(*world, grid.least_cost, Box{goal, goal})}
                              : Guide{goal, grid.least_cost, compass};
    if (const double unit = whole_unit(sheet)) {
        Guide scaled = guide;
        std::optional<Compass> rounded;
        if (compass) scaled.compass = &rounded.emplace(*compass);
        if (rounded) rounded->step = std::floor(rounded->step * unit + 1e-6);
        if (rounded && rounded->step * 65536 > 2 * kUnreached<Whole>) scaled.compass = nullptr;  // it would overflow
        const Tariff whole{unit, unit, std::round(unit * tariff.diagonal), tariff.open_sides, 0};
        WindowQueue<Whole> spread(grid, whole, world, code.settle_whole, kHighestWhole);
        spread.run(starts, scaled, watch);
        if (spread.has_goal()) return spread.walk_back(goal);
        if (!spread.met_bound()) return std::nullopt;
    }
    WindowQueue<double> spread(grid, tariff, world, code.settle, kInfinity);
    spread.run(starts, guide, watch);
    if (!spread.has_goal()) return std::nullopt;
    return grid.least_cost > 0 ? spread.walk_back(goal)
                               : WaysBack{{}, grid, tariff, spread}.path(CellSet(starts), goal, watch);
}

void sweep_map(const Sheet& sheet, const Cells& starts, double limit, double* totals, Flow* flow, Watch& watch) {
    const auto& [grid, tariff, world] = sheet;
    limit *= 1 + kTolerance;
    const WindowCode code = best_code(tariff);
    const WindowLayout layout(grid);
    WindowQueue<double> spread(grid, tariff, world, code.settle, std::nextafter(limit, kInfinity));
    spread.run(starts, Guide{}, watch);

    std::uint8_t* const moves = flow ? flow->moves.data() : nullptr;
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
    if (flow && world) complete(*flow, grid, spread);
}

}  // namespace mazewalk
