// Each query is reduced to its simplest rules, and goes to the first tuned search that was written for those.
// If there is none, it goes to one of the two general searches. docs/performance.md says what each tuned one gains.
#include "plan.hpp"

#include <random>

#include "core/choice.hpp"
#include "core/costs.hpp"
#include "core/pack.hpp"
#include "search/a_star.hpp"
#include "search/bidirectional.hpp"
#include "search/breadth_first.hpp"
#include "spaces/turns.hpp"
#include "spaces/wall_removal.hpp"
#include "tuned/bit_parallel_bfs.hpp"
#include "tuned/dense_dijkstra.hpp"
#include "tuned/greedy_walk.hpp"
#include "tuned/hadlock/cube.hpp"
#include "tuned/hadlock/flat.hpp"
#include "tuned/jump_point/search.hpp"
#include "tuned/lee/search.hpp"
#include "tuned/room_bfs/search.hpp"

namespace mazewalk {
namespace {

// Some searches take a fraction of A*'s time a cell, but cover the whole grid. A* may try this share of it first.
constexpr Index kCellsPerTrial = 32, kCellsPerTrialOfDiagonals = 128;

// Returns `use(space, search)`, with an A* that is ready to run. Without goals, it has no estimate.
template <class Use>
auto with_a_star(const Grid& grid, const World& world, const Cells& starts, const CellSet* goals, Watch& watch,
                 Use use) {
    begin(Search::kAStar);
    return with_space(grid, world, [&](const auto& space) {
        AStar search(space, starts, goals, space.bound_to(goals ? goals->bounds() : grid.whole()), watch);
        return use(space, search);
    });
}

template <class Reach, class Arrive>
std::vector<Word> by_breadth_first(const Grid& grid, const World& world, const Cells& starts, Index limit, Watch& watch,
                                   Reach reach, Arrive arrive) {
    begin(Search::kBreadthFirst);
    return with_space(grid, world,
                      [&](const auto& space) { return breadth_first(space, starts, limit, watch, reach, arrive); });
}

// With four moves of one length, from a search that has reached the goal.
template <class Search>
Path canonical_path(const Search& search, Cell goal, double length) {
    Path path{goal, {}};
    for (Cell cell = goal; search.total(cell) > 0; cell = after(cell, path.back.back())) {
        std::uint8_t move = kUp;
        while (search.total(after(cell, move)) + length != search.total(cell)) ++move;
        path.back.push_back(move);
    }
    return path;
}

template <class Search>
Path path_to(Cell goal, const Search& search) {
    Path path{goal, {}};
    search.walk_back(goal, [&](Cell from, std::uint8_t move, Cell) { path.prepend(from, move); });
    return path;
}

std::optional<Path> indexed_path(const PathIndex& index, Cell start, Cell goal, Watch& watch) {
    if (index.hierarchy) return index.hierarchy->path(start, goal, watch);
    // Between close ends, the tables would take longer to read than they save.
    const std::optional<Compass> compass =
        manhattan(start, goal) < 4 * kPitch ? std::nullopt : index.landmarks->compass(goal);
    return sweep_path(*index.rules.sheet(), {start}, goal, compass ? &*compass : nullptr, watch);
}

bool can_sweep(const Rules& rules, bool takes_free_cells) {
    // In other worlds where all moves cost the same, the general searches are as quick, and in corridors quicker.
    return (rules.tariff || !rules.move_cost) && rules.sheet() && suits_sweeps(*rules.sheet(), takes_free_cells);
}

// The most steps that cost no more than the limit.
Index step_limit(const Grid& grid, double limit, double move_cost) {
    const double steps = limit * (1 + kTolerance) / move_cost;
    return steps < double(grid.cell_count()) ? Index(steps) : kNoLimit;
}

}  // namespace

void Planner::inherit_tables(const Planner& earlier) {
    const JumpLines* lines = earlier.lines_.if_made();
    if (!lines) return;
    // Corrections go cell by cell, so after many changes the lines are made afresh.
    if (const std::optional<Cells> changed =
            differing_cells(grid_.without_costs(), earlier.grid_, grid_.tile_count() / 16 + 1)) {
        lines_.offer(std::make_unique<JumpLines>(*lines, grid_, *changed));
    }
}

Rules Planner::reduced(const World& world, Watch& watch) {
    Rules rules(grid_, world);
    // Every diagonal in a maze of rooms passes a post.
    if (rules.tariff && rules.tariff->diagonal && rules.tariff->open_sides == 2 && kind(watch).lattice)
        rules.drop_diagonals();
    return rules;
}

std::optional<Path> Planner::path(const World& world, const Cells& starts, const CellSet& goals, const PathIndex* index,
                                  Watch& watch) {
    const std::optional<Cell> goal = goals.only();
    const bool is_one_pair = goal && starts.size() == 1;
    if (is_one_pair && index && runs_vector_code() &&
        begin(index->hierarchy ? Search::kHierarchy : Search::kLandmarks)) {
        return indexed_path(*index, starts[0], *goal, watch);
    }
    const Rules rules = reduced(world, watch);
    const Grid& grid = rules.grid;
    if (rules.is_four_way()) {
        return is_one_pair && is_on(Search::kLee) ? four_way_path(starts[0], *goal, watch)
                                                  : four_way_path(world, starts, goals, watch);
    }
    if (is_one_pair && rules.is_octile() && !kind(watch).favours_sweeps() && begin(Search::kJumpPoint)) {
        return jump_path(grid, lines_.get(grid, watch), rules.tariff->diagonal, starts[0], *goal, watch);
    }
    // Many links bring all cells close, and two small fronts then beat the sweeps. Beyond a plain tariff, the sweeps
    // cannot walk back over free cells.
    constexpr std::size_t kFewLinks = 128;
    if (goal && world.links.size() <= kFewLinks && can_sweep(rules, bool(rules.tariff)) && begin(Search::kSweeps)) {
        return sweep_path(*rules.sheet(), starts, *goal, nullptr, watch);
    }
    if (is_one_pair && world.is_cube && rules.move_cost && begin(Search::kHadlockCube)) {
        return hadlock_cube_path(grid, world, starts[0], *goal, watch);
    }
    if (is_one_pair && grid.costs && begin(Search::kBidirectional)) {
        return with_space(grid, world, [&](const auto& space) {
            Bidirectional search(space, starts[0], *goal, watch);
            if (DenseDijkstra::suits(grid, world) && !search.run(grid.cell_count() / kCellsPerTrialOfDiagonals) &&
                is_on(Search::kDenseDijkstra)) {
                DenseDijkstra dense(grid, world, watch);
                if (dense.usable() && begin(Search::kDenseDijkstra)) return dense.path(starts[0], *goal);
            }
            return search.run(), search.path();
        });
    }
    return with_a_star(grid_, world, starts, &goals, watch, [&](const auto&, auto& search) {
        const std::optional<Cell> end = goal && rules.move_cost ? search.first_goal() : search.closest_goal();
        return end ? std::optional(path_to(*end, search)) : std::nullopt;
    });
}

// Lee's algorithm takes what the others leave.
std::optional<Path> Planner::four_way_path(Cell start, Cell goal, Watch& watch) {
    Path path{goal, {}};
    const auto is_open = [this](Cell cell) { return grid_.is_open(cell); };
    if (begin(Search::kGreedyWalk) && greedy_walk(is_open, start, path)) return path;
    // Finding the bands reads the whole grid, which a short query should not wait for.
    constexpr Index kShortQuery = 32;
    if (manhattan(start, goal) > kShortQuery && bands_.get(grid_, watch) && begin(Search::kHananGrid)) {
        return hanan_path(grid_, bands_.get(grid_, watch), start, goal, watch);
    }
    if (begin(Search::kHadlock)) {
        const Outcome outcome = hadlock_path(grid_, start, goal, path, watch);
        if (outcome == Outcome::kDone) return path;
        if (outcome == Outcome::kNoPath) return std::nullopt;
    }
    if (manhattan(start, goal) > 1 && kind(watch).lattice && begin(Search::kRooms)) {
        return room_path(grid_, *kind(watch).lattice, start, goal, watch);
    }
    begin(Search::kLee);
    return lee_path(grid_, {start}, CellSet(goal), kNoLimit, watch);
}

std::optional<Path> Planner::four_way_path(const World& world, const Cells& starts, const CellSet& goals,
                                           Watch& watch) {
    // Lee's algorithm first unpacks all that lies between the starts. A* goes first, on a budget in proportion to that.
    const Index budget = is_on(Search::kLee) ? Box::around(starts).area() / 256 : kNoLimit;
    if (budget > Index(starts.size())) {
        begin(Search::kAStar);
        const GridSpace<4, false> space(Rules(grid_, world).grid, world);  // any diagonals come later in the table
        AStar search(space, starts, &goals, space.bound_to(goals.bounds()), watch);
        search.limit_work(budget);
        const std::optional<Cell> end = search.closest_goal();
        if (!search.gave_up()) return end ? std::optional(canonical_path(search, *end, world.unit)) : std::nullopt;
    }
    constexpr Index kFirstReach = 32;
    begin(Search::kLee);
    return lee_path(grid_, starts, goals, kFirstReach, watch);
}

std::optional<Path> Planner::path_with_fewest_turns(const World& world, const Cells& starts, const CellSet& goals,
                                                    Watch& watch) {
    return with_a_star(grid_, world, starts, &goals, watch, [&](const auto& space, auto& costs) -> std::optional<Path> {
        const std::optional<Cell> goal = costs.closest_goal();
        if (!goal) return std::nullopt;
        if (costs.total(*goal) == kHighestCost) return path_to(*goal, costs);  // which the caller refuses
        const TurnSpace turns(space, costs, *goal);
        const CellSet ends(starts);
        AStar search(turns, turns.starts(), &ends, turns.estimate_to(ends.bounds()), watch);
        Legs legs;
        search.walk_back(search.closest_goal().value(),
                         [&](const Heading&, int, const Heading& node) { legs.push_back({node.cell, node.move}); });
        return path_of(legs, *goal);
    });
}

std::optional<Path> Planner::path_in_bytes(const std::uint8_t* walls, Grid grid, const World* world, Cell start,
                                           Cell goal, Watch& watch) {
    const bool is_classic = !world || Rules(grid, *world).is_four_way();
#ifdef MAZEWALK_AVX2
    const bool cuts_no_corner = is_classic || (world->tariff && world->tariff->open_sides == 2);
    if (cuts_no_corner && suits_bit_parallel(grid.rows, grid.cols) && begin(Search::kBitParallel)) {
        if (is_classic) return bit_parallel_path(walls, grid.rows, grid.cols, start, goal);
        // Where there is only one path, costs change nothing; and a diagonal would lie in a loop of four cells.
        if (std::optional<Path> path = only_path(walls, grid.rows, grid.cols, start, goal)) return path;
    }
#endif
    // Packing reads the whole array, and across open ground only the path's own cells need reading.
    if (is_classic && begin(Search::kGreedyWalk)) {
        const auto is_open = [=](Cell cell) { return walls[grid.flat(cell)] == 0; };
        if (Path path{goal, {}}; greedy_walk(is_open, start, path)) return path;
    }
    const std::unique_ptr<Word[]> tiles(new Word[std::size_t(grid.tile_count())]);
    pack(walls, grid.rows, grid.cols, tiles.get());
    const auto small_costs = grid.costs && world->steps[0].size() == 4 ? as_bytes(grid) : nullptr;
    grid.tiles = tiles.get();
    Planner planner(grid);
    return world ? planner.path(*world, {start}, CellSet(goal), nullptr, watch)
                 : planner.four_way_path(start, goal, watch);
}

bool Planner::small_step_map([[maybe_unused]] const std::uint8_t* walls, [[maybe_unused]] const Grid& grid,
                             [[maybe_unused]] Cell start, [[maybe_unused]] float* steps) {
#ifdef MAZEWALK_AVX2
    if (suits_bit_parallel(grid.rows, grid.cols) && begin(Search::kBitParallel))
        return bit_parallel_map(walls, grid.rows, grid.cols, start, steps), true;
#endif
    return false;
}

void Planner::step_map(const World& world, const Cells& starts, Index limit, std::int32_t* steps, Watch& watch) {
    const std::optional<Tariff> tariff = reduced(world, watch).tariff;
    const bool is_whole_map = starts.size() == 1 && limit == kNoLimit;
    bool is_filled = false;
    if (is_whole_map && tariff && !tariff->diagonal) {
        if (bands_.get(grid_, watch) && begin(Search::kHananGrid)) {
            return hanan_steps(grid_, bands_.get(grid_, watch), starts[0], steps, watch);
        }
        if (kind(watch).lattice && begin(Search::kRooms))
            return room_steps(grid_, *kind(watch).lattice, starts[0], steps, watch);
        is_filled = begin(Search::kHadlock);
        if (is_filled && hadlock_steps(grid_, starts[0], steps, watch) == Outcome::kDone) return;
    }
    if (!is_filled) fill(steps, grid_.cell_count(), -1, watch);
    if (tariff && begin(Search::kLee)) return lee_steps(grid_, starts, *tariff, limit, steps, watch);
    if (is_whole_map && world.is_cube && grid_.cell_count() <= kMostSteps && begin(Search::kHadlockCube)) {
        return hadlock_cube_steps(grid_, world, starts[0], steps, watch);
    }
    const auto write = [grid = grid_, steps](Cell cell, Index count) {
        if (count > kMostSteps) throw std::overflow_error("too many steps");
        steps[grid.flat(cell)] = std::int32_t(count);
    };
    by_breadth_first(grid_, world, starts, limit, watch, write, kIgnore);
}

std::unique_ptr<std::int32_t[]> Planner::new_step_map(const World& world, const Cells& starts, Index limit,
                                                      Watch& watch) {
    std::unique_ptr<std::int32_t[]> steps(new std::int32_t[std::size_t(grid_.cell_count())]);
    ask_for_huge_pages(steps.get(), std::size_t(grid_.cell_count()) * sizeof steps[0]);
    step_map(world, starts, limit, steps.get(), watch);
    return steps;
}

void Planner::cost_map(const World& world, const Cells& starts, double limit, double* totals, Flow* flow,
                       Watch& watch) {
    const Rules rules = reduced(world, watch);
    const Index count = grid_.cell_count();
    const double move_cost = count <= kMostSteps ? rules.move_cost : 0;
    std::uint8_t* const moves = flow ? flow->moves.data() : nullptr;
    if (move_cost && (rules.is_four_way() || world.is_cube)) {
        const auto steps = new_step_map(world, starts, step_limit(grid_, limit, move_cost), watch);
        if (flow) flow->follow(steps.get(), world.is_cube ? 6 : 4, watch);
        return steps_as_costs(steps.get(), count, move_cost, totals);
    }
    if (can_sweep(rules, !flow) && begin(Search::kSweeps)) {
        sweep_map(*rules.sheet(), starts, limit / rules.scale, totals, flow, watch);
        return scale_costs(totals, count, rules.scale);
    }
    if (!move_cost && limit == kInfinity && DenseDijkstra::suits(grid_, world) && is_on(Search::kDenseDijkstra)) {
        DenseDijkstra dense(grid_, world, watch);
        if (dense.usable() && begin(Search::kDenseDijkstra)) return dense.map(starts, totals, moves);
    }
    fill(totals, count, kInfinity, watch);
    if (move_cost) {
        std::uint8_t too_late;
        const auto reach = [grid = grid_, totals, move_cost](Cell cell, Index steps) {
            totals[grid.flat(cell)] = double(steps) * move_cost;
        };
        const auto arrive = [&, grid = grid_, moves](Cell from, Cell to, int move, bool is_first)
                                MAZEWALK_INLINE_LAMBDA {
                                    if (!moves) return;
                                    *(is_first ? moves + grid.flat(to) : &too_late) = std::uint8_t(move);
                                    if (move == kLink && is_first) flow->link_heads[grid.flat(to)] = from;
                                };
        return void(by_breadth_first(grid_, world, starts, step_limit(grid_, limit, move_cost), watch, reach, arrive));
    }
    with_a_star(grid_, world, starts, nullptr, watch, [&, bound = limit * (1 + kTolerance)](const auto&, auto& search) {
        search.run(bound, [&](const auto& taken) {
            if (taken.total > bound) return;
            const Index at = grid_.flat(taken.node);
            totals[at] = taken.total;
            if (flow && (moves[at] = search.code_into(taken.node)) == kLink)
                flow->link_heads[at] = search.link_into(taken.node);
        });
    });
}

void Planner::costs_at(const World& world, const Cells& starts, const Cells& targets, double* costs, Watch& watch) {
    const CellSet goals(targets);
    const double move_cost = grid_.cell_count() <= kMostSteps ? reduced(world, watch).move_cost : 0;
    const bool is_done = with_a_star(grid_, world, starts, &goals, watch, [&](const auto&, auto& search) {
        Index left = Index(goals.in_row_order().size());
        double dearest = 0, bound = kInfinity;
        if (move_cost) search.limit_work(grid_.cell_count() / kCellsPerTrial);
        search.run(bound, [&](const auto& taken) {
            if (!taken.is_goal || taken.is_again) return;
            dearest = std::max(dearest, taken.total);
            if (--left == 0) bound = dearest * (1 + kTolerance);
        });
        std::transform(targets.begin(), targets.end(), costs, [&](Cell target) { return search.total(target); });
        return !search.gave_up();
    });
    if (is_done) return;
    const auto steps = new_step_map(world, starts, kNoLimit, watch);
    for (Cell target : targets) steps_as_costs(&steps[std::size_t(grid_.flat(target))], 1, move_cost, costs++);
}

Region Planner::region(const World& world, const Cells& starts, Watch& watch) {
    if (world.tariff && begin(Search::kFloodFill)) return flood(grid_, starts, world.tariff->joins_corners(), watch);
    Index count = 0;
    auto tiles = by_breadth_first(grid_, world, starts, kNoLimit, watch, [&](Cell, Index) { ++count; }, kIgnore);
    return {0, std::move(tiles), count};
}

Cells Planner::walls_to_remove(const World& world, const Cells& starts, const CellSet& goals, bool keeps_posts,
                               Watch& watch) {
    begin(Search::kAStar);
    return with_space(grid_, world, [&](const auto& space) {
        const WallRemovalSpace removal(space, goals, keeps_posts);
        AStar search(removal, starts, &goals, NoEstimate{}, watch);
        Cells walls;
        if (const std::optional<Cell> goal = search.closest_goal()) {
            search.walk_back(*goal, [&](Cell from, int move, Cell to) { removal.list_walls(from, move, to, walls); });
        }
        return Cells(walls.rbegin(), walls.rend());
    });
}

std::pair<IndexKind, std::vector<char>> Planner::choose_index(const World& world, Watch& watch) {
    const Rules rules(grid_, world);
    if (!rules.tariff || !can_sweep(rules, false) ||
        std::all_of(grid_.tiles, grid_.tiles + grid_.tile_count(), std::logical_not<>()))
        return {};
    if (rules.is_four_way() || rules.is_octile()) {
        if (auto block = Hierarchy::make(rules.grid, rules.tariff->diagonal, watch))
            return {IndexKind::kHierarchy, std::move(*block)};
        // Landmarks help only the sweeps, and here another search is quicker.
        if (reduced(world, watch).is_four_way() || !kind(watch).favours_sweeps()) return {};
    }
    return {IndexKind::kLandmarks, {}};
}

bool Planner::pays(const World& world, const PathIndex& index, Watch& watch) {
    constexpr int kTrials = 24, kMostDraws = 1 << 12;
    std::minstd_rand random;
    Cells ends;
    for (int draw = 0; draw < kMostDraws && ends.size() < 2 * kTrials; ++draw) {
        const Cell cell{std::int32_t(random() % unsigned(grid_.rows)), std::int32_t(random() % unsigned(grid_.cols))};
        if (grid_.is_open(cell)) ends.push_back(cell);
    }
    Index with = 0, without = 0;
    for (std::size_t at = 1; at < ends.size(); at += 2) {
        const Index first = watch.work();
        // A failed search is remembered, with or without an index.
        if (!indexed_path(index, ends[at - 1], ends[at], watch)) continue;
        const Index second = watch.work();
        path(world, {ends[at - 1]}, CellSet(ends[at]), nullptr, watch);
        with += second - first, without += watch.work() - second;
    }
    return 2 * with < without;
}

}  // namespace mazewalk
