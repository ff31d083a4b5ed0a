#include "index/plan.hpp"

#include <functional>
#include <random>

#include "core/bookkeeping.hpp"
#include "movement.hpp"
#include "square/survey.hpp"

namespace mazewalk {

PathIndex::Choice PathIndex::choose(const Grid& grid, const Tariff& tariff, Watch& watch) {
    if (std::all_of(grid.tiles, grid.tiles + grid.tile_count(), std::logical_not<>())) return {IndexKind::kNone, {}};
    if (tariff.is_plain() && !grid.costs) {
        const Movement movement = movement_of({tariff.diagonal, tariff.open_sides});
        if (movement != Movement::kOtherEightWay) {
            if (auto block = Hierarchy::make(grid, tariff.diagonal, watch))
                return {IndexKind::kHierarchy, std::move(*block)};
            // Landmarks help only the search over windows, and here another search is quicker.
            const Survey survey(grid, watch);
            if (movement == Movement::kFourWay || survey.lattice || !survey.favours_windows())
                return {IndexKind::kNone, {}};
        }
    }
    return {suits_windows(grid, tariff) ? IndexKind::kLandmarks : IndexKind::kNone, {}};
}

PathIndex::PathIndex(const Grid& grid, const Tariff& tariff, IndexKind kind, Span<char> block)
    : grid_(grid), tariff_(tariff) {
    if (kind == IndexKind::kHierarchy) {
        hierarchy_.emplace(grid, tariff.diagonal, block);
    } else {
        landmarks_.emplace(grid, block);
    }
}

std::optional<Path> PathIndex::path(Cell start, Cell goal, Watch& watch) const {
    if (hierarchy_) return begun = "hierarchy", hierarchy_->path(start, goal, watch);
    // Between close ends, the tables would take longer to read than they save.
    const std::optional<Compass> compass =
        manhattan(start, goal) < 4 * kPitch ? std::nullopt : landmarks_->compass(goal);
    begun = "landmarks";
    return window_path(grid_, tariff_, {start}, {goal, grid_.least_cost, compass ? &*compass : nullptr}, watch);
}

bool PathIndex::pays(Solver& solver, Watch& watch) const {
    constexpr int kTrials = 24, kMostDraws = 1 << 12;
    std::minstd_rand random;
    Cells ends;
    for (int draw = 0; draw < kMostDraws && ends.size() < 2 * kTrials; ++draw) {
        const Cell cell{std::int32_t(random() % unsigned(grid_.rows)), std::int32_t(random() % unsigned(grid_.cols))};
        if (grid_.is_open(cell)) ends.push_back(cell);
    }
    Index with = 0, without = 0;
    for (std::size_t at = 1; at < ends.size(); at += 2) {
        const Cell start = ends[at - 1], goal = ends[at];
        const Index first = watch.work();
        // A failed search is remembered, with or without an index.
        if (!path(start, goal, watch)) continue;
        const Index second = watch.work();
        if (tariff_.is_plain()) {
            solver.path({start}, CellSet(goal), {tariff_.diagonal, tariff_.open_sides}, false, watch);
        } else {
            window_path(grid_, tariff_, {start}, {goal, grid_.least_cost}, watch);
        }
        with += second - first, without += watch.work() - second;
    }
    return 2 * with < without;
}

}  // namespace mazewalk
