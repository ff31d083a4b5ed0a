// A tuned search runs only for a query of exactly its kind. Every other query gets the general search.
#include "plan.hpp"

#include "core/bookkeeping.hpp"
#include "core/costs.hpp"
#include "core/pack.hpp"
#include "general/cheapest.hpp"
#include "movement.hpp"
#include "square/detour.hpp"
#include "square/jump.hpp"
#include "square/queue.hpp"
#include "square/rooms.hpp"
#include "square/space.hpp"
#include "square/straight.hpp"
#include "square/ties.hpp"
#include "square/wave.hpp"
#include "windows/search.hpp"

namespace mazewalk {
namespace {

// Calls `use(search)` with the general search, in the space that the rules describe.
template <class Use>
auto with_general_search(const Grid& grid, Rules rules, Watch& watch, Use use) {
    begun = "cheapest";
    switch (movement_of(rules)) {
        case Movement::kFourWay: return use(CheapestSearch(SquareSpace<false>(grid, rules), watch));
        case Movement::kEightWayUncut:
        case Movement::kOtherEightWay: break;
    }
    return use(CheapestSearch(SquareSpace<true>(grid, rules), watch));
}

template <class Search>
Path path_to(Cell goal, const Search& search) {
    Path path{goal, {}};
    search.walk_back(goal, [&](Cell, std::uint8_t move) { path.back.push_back(move ^ 2); });
    return path;
}

}  // namespace

std::optional<Path> path_in_bytes(const std::uint8_t* walls, Grid grid, Cell start, Cell goal, Rules rules,
                                  Watch& watch) {
    const bool is_classic = movement_of(rules) == Movement::kFourWay && !grid.costs;
#ifdef MAZEWALK_AVX2
    if (suits_wave(grid.rows, grid.cols) && rules.open_sides == 2) {
        begun = "wave";
        if (is_classic) return wave_path(walls, grid.rows, grid.cols, start, goal);
        // Where there is only one path, costs change nothing; and a diagonal would lie in a loop of four cells.
        if (std::optional<Path> path = only_path(walls, grid.rows, grid.cols, start, goal)) return path;
    }
#endif
    if (is_classic) {
        // Packing reads the whole array, and across open ground only the path's own cells need reading.
        begun = "straight";
        const auto is_open = [=](Cell cell) { return walls[grid.flat(cell)] == 0; };
        if (Path path{goal, {}}; walk_straight(is_open, start, path)) return path;
    }
    const std::unique_ptr<Word[]> tiles(new Word[std::size_t(grid.tile_count())]);
    pack(walls, grid.rows, grid.cols, tiles.get());
    const std::unique_ptr<std::uint8_t[]> small_costs = grid.costs && !rules.diagonal() ? as_bytes(grid) : nullptr;
    grid.tiles = tiles.get(), grid.small_costs = small_costs.get();
    return Solver(grid).path({start}, CellSet(goal), rules, false, watch);
}

// Every diagonal in a maze of rooms passes a post.
bool Solver::takes_no_diagonal(Rules rules, Watch& watch) const {
    return !rules.diagonal() || (rules.open_sides == 2 && survey(watch).lattice);
}

std::optional<Path> Solver::path(const Cells& starts, const CellSet& goals, Rules rules, bool straightest,
                                 Watch& watch) {
    if (takes_no_diagonal(rules, watch)) rules = kFourWayRules;
    const Movement movement = movement_of(rules);
    const std::optional<Cell> goal = goals.only();
    const bool one_pair = starts.size() == 1 && goal;
    if (movement == Movement::kFourWay && !grid_.costs && !straightest) {
        return one_pair ? four_way_path(starts[0], *goal, watch) : four_way_path(starts, goals, watch);
    }
    if (movement == Movement::kEightWayUncut && !grid_.costs && one_pair && !straightest &&
        !survey(watch).favours_windows()) {
        begun = "jump";
        return jump_path(grid_, lines_.get(grid_, watch), rules.diagonal_cost, starts[0], *goal, watch);
    }
    if (goal && !straightest && suits_windows(grid_, Tariff::of(rules))) {
        begun = "windows";
        return window_path(grid_, Tariff::of(rules), starts, Aim{*goal, grid_.least_cost}, watch);
    }
    return with_general_search(grid_, rules, watch, [&](auto&& search) -> std::optional<Path> {
        search.aim(starts, goals);
        search.run();
        const std::optional<Cell> end = search.closest_goal();
        if (!end) return std::nullopt;
        if (!straightest || search.total(*end) == 0 || search.total(*end) == kHighestCost) return path_to(*end, search);
        begun = "turns";
        return fewest_turns(grid_, rules, search, *end, watch);
    });
}

std::optional<Path> Solver::four_way_path(Cell start, Cell goal, Watch& watch) const {
    Path path{goal, {}};
    begun = "straight";
    if (walk_straight([this](Cell cell) { return grid_.is_open(cell); }, start, path)) return path;
    // Finding the bands reads the whole grid, which a short query should not wait for.
    constexpr Index kShortQuery = 32;
    if (manhattan(start, goal) > kShortQuery) {
        if (const Bands& bands = bands_.get(grid_, watch))
            return begun = "bands", band_path(grid_, bands, start, goal, watch);
    }
    begun = "detour";
    const Outcome outcome = detour_path(grid_, start, goal, path, watch);
    if (outcome == Outcome::kDone) return path;
    if (outcome == Outcome::kNoPath) return std::nullopt;
    if (const std::optional<Lattice>& lattice = survey(watch).lattice)
        return begun = "rooms", room_path(grid_, *lattice, start, goal, watch);
    begun = "queue";
    return queue_path(grid_, {start}, CellSet(goal), kNoLimit, watch);
}

std::optional<Path> Solver::four_way_path(const Cells& starts, const CellSet& goals, Watch& watch) const {
    // The queue first unpacks all that lies between the starts. A* goes first, on a budget in proportion to that.
    if (const Index budget = Box::around(starts).area() / 256; budget > Index(starts.size())) {
        begun = "cheapest";
        CheapestSearch search(SquareSpace<false>(grid_, kFourWayRules), watch);
        search.aim(starts, goals);
        if (search.run(kNoLimit, budget)) {
            const std::optional<Cell> end = search.closest_goal();
            return end ? std::optional(canonical_path(search, *end)) : std::nullopt;
        }
    }
    constexpr Index kFirstReach = 32;
    begun = "queue";
    return queue_path(grid_, starts, goals, kFirstReach, watch);
}

void Solver::step_map(const Cells& starts, Rules rules, Index limit, std::int32_t* steps, Watch& watch) const {
    if (takes_no_diagonal(rules, watch)) rules = kFourWayRules;
    if (movement_of(rules) == Movement::kFourWay && starts.size() == 1 && limit == kNoLimit) {
        if (const Bands& bands = bands_.get(grid_, watch))
            return begun = "bands", band_steps(grid_, bands, starts[0], steps, watch);
        if (const std::optional<Lattice>& lattice = survey(watch).lattice)
            return begun = "rooms", room_steps(grid_, *lattice, starts[0], steps, watch);
        begun = "detour";
        if (detour_steps(grid_, starts[0], steps, watch) == Outcome::kDone) return;
    } else {
        fill(steps, grid_.cell_count(), -1, watch);
    }
    begun = "queue";
    queue_steps(grid_, starts, rules, limit, steps, watch);
}

void Solver::cost_map(const Cells& starts, Rules rules, double limit, double* totals, Watch& watch) {
    if (takes_no_diagonal(rules, watch)) rules = kFourWayRules;
    if (movement_of(rules) == Movement::kFourWay && !grid_.costs && grid_.cell_count() <= kMostSteps) {
        const std::unique_ptr<std::int32_t[]> steps(new std::int32_t[std::size_t(grid_.cell_count())]);
        step_map(starts, rules, step_limit(grid_, limit), steps.get(), watch);
        return steps_as_costs(steps.get(), grid_.cell_count(), totals);
    }
    if (suits_windows(grid_, Tariff::of(rules))) {
        begun = "windows";
        return window_map(grid_, Tariff::of(rules), starts, limit, totals, nullptr, watch);
    }
    fill(totals, grid_.cell_count(), kInfinity, watch);
    with_general_search(grid_, rules, watch, [&](auto&& search) { search.map(starts, limit, totals); });
}

void Solver::inherit_tables(const Solver& earlier) {
    const JumpLines* lines = earlier.lines_.if_made();
    if (!lines) return;
    // Corrections go cell by cell, so after many changes the lines are made afresh.
    if (const std::optional<Cells> changed = differing_cells(grid_, earlier.grid_, grid_.tile_count() / 16 + 1)) {
        lines_.offer(std::make_unique<JumpLines>(*lines, grid_, *changed));
    }
}

}  // namespace mazewalk
