#include "solver.hpp"

#include "cheapest.hpp"
#include "detour.hpp"
#include "jump.hpp"
#include "queue.hpp"
#include "turns.hpp"

namespace mazewalk {
namespace {

// In pieces, since filling billions of cells takes long enough for a Ctrl-C.
template <class T>
void fill(T* cells, Index count, T value, Watch& watch) {
    constexpr Index kPiece = 1 << 22;
    for (Index at = 0; at < count; at += kPiece) {
        std::fill_n(cells + at, std::min(kPiece, count - at), value);
        watch.searched(kPiece / 256);
    }
}

}  // namespace

std::optional<Path> Solver::path(const Cells& starts, const Cells& goals, Rules rules, bool straightest, Watch& watch) {
    const bool one_pair = starts.size() == 1 && goals.size() == 1;
    const bool plain = !grid_.costs && !straightest;
    if (plain && !rules.diagonal()) {
        constexpr Index kFirstReach = 32;
        if (!one_pair) return queue_path(grid_, starts, goals, kFirstReach, watch);
        Path path;
        switch (detour_path(grid_, starts[0], goals[0], path, watch)) {
            case Outcome::kDone: return path;
            case Outcome::kNoPath: return std::nullopt;
            case Outcome::kTooNarrow: return queue_path(grid_, starts, goals, kNoLimit, watch);
        }
    }
    // At a diagonal cost of 1 or 2, paths tie in ways that jump point search does not expect.
    if (plain && one_pair && rules.open_sides == 2 && rules.diagonal_cost > 1.001 && rules.diagonal_cost < 1.999) {
        return jump_path(grid_, prepared(lines_, watch), rules.diagonal_cost, starts[0], goals[0], watch);
    }
    CheapestSearch search(grid_, rules, watch);
    search.aim(starts, goals);
    // Once A* has spent what Dial's algorithm would on the whole grid, its estimate is not helping.
    const bool may_switch = grid_.costs && !rules.diagonal() && !straightest && goals.size() == 1;
    if (may_switch && !search.run(grid_.cell_count() / 8) && prepared(dial_, watch).usable()) {
        return prepared(dial_, watch).path(starts, goals[0], watch);
    }
    search.run(kNoLimit);
    const std::optional<Cell> goal = search.closest(goals);
    if (!goal) return std::nullopt;
    return straightest ? fewest_turns(grid_, rules, search, *goal, watch) : search.walk_back(*goal);
}

void Solver::step_map(const Cells& starts, Rules rules, Index limit, std::int32_t* steps, Watch& watch) const {
    fill(steps, grid_.cell_count(), -1, watch);
    const bool suits_tiles = starts.size() == 1 && !rules.diagonal() && limit == kNoLimit;
    if (suits_tiles && detour_steps(grid_, starts[0], steps, watch) == Outcome::kDone) return;
    queue_steps(grid_, starts, rules, limit, steps, watch);
}

void Solver::cost_map(const Cells& starts, Rules rules, double limit, double* totals, Watch& watch) {
    fill(totals, grid_.cell_count(), kInfinity, watch);
    if (grid_.costs && !rules.diagonal() && limit == kInfinity && prepared(dial_, watch).usable()) {
        return prepared(dial_, watch).map(starts, totals, watch);
    }
    CheapestSearch(grid_, rules, watch).map(starts, limit, totals);
}

double Solver::cost(const Path& path, Rules rules, const Cell* cells) const {
    const std::size_t steps = path.back.size();
    const auto is_diagonal = [](std::uint8_t move) { return move >= 4; };
    const std::size_t diagonals = rules.diagonal() ? std::count_if(path.back.begin(), path.back.end(), is_diagonal) : 0;
    if (!grid_.costs) return double(steps - diagonals) + double(diagonals) * rules.diagonal_cost;
    double total = 0;
    for (std::size_t step = 1; step <= steps; ++step) {
        total += (path.back[steps - step] < 4 ? 1 : rules.diagonal_cost) * grid_.costs[grid_.flat(cells[step])];
    }
    return total;
}

}  // namespace mazewalk
