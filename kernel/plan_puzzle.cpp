#include "plan_puzzle.hpp"

#include <numeric>

#include "core/choice.hpp"
#include "search/a_star.hpp"
#include "spaces/line_space.hpp"
#include "spaces/puzzle_space.hpp"
#include "spaces/toll_bound.hpp"

namespace mazewalk {
namespace {

// Returns `use(space, starts, blocks)`.
template <bool kBare, class Use>
auto with_states(const PuzzleQuery& query, bool keeps_detours, Use use) {
    begin(Search::kAStar);
    typename PuzzleSpace<kBare>::Memory memory;
    PuzzleSpace<kBare> space(query.grid, query.world, query.puzzle, keeps_detours, memory, query.watch);
    std::vector<Situation> starts;
    for (Cell cell : query.starts) starts.push_back(space.start_at(cell));
    return use(space, starts, *memory.blocks);
}

bool has_whole_moves(const Grid& grid, const World& world) {
    const auto is_whole = [](double value) { return std::fmod(value, 1) == 0; };
    const auto has_whole_length = [&](const Step& step) { return is_whole(step.length); };
    const auto has_whole_fee = [&](const Link& link) {
        return is_whole(std::isnan(link.cost) ? world.link_length : link.cost);
    };
    return (!grid.costs || (grid.small_costs && !world.charges_mean)) &&
           std::all_of(world.steps[0].begin(), world.steps[0].end(), has_whole_length) &&
           std::all_of(world.links.begin(), world.links.end(), has_whole_fee);
}

// Puts the steps of the cheapest stride between two nodes before the path.
template <class Space>
void prepend_stride(const Space& space, const Situation& from, const Situation& to, Path& path) {
    int best = kNoMove, current = kNoMove;
    Index steps = 0, best_steps = 0;
    double least = kInfinity;
    space.each_step(from, [&](int move, const Situation& next, double cost, bool ends_stride) {
        steps = std::exchange(current, move) == move && move != kLink ? steps + 1 : 1;
        if (ends_stride && next == to && (cost < least || best == kNoMove))
            least = cost, best = move, best_steps = steps;
    });
    while (best_steps-- > 0) path.prepend(from.cell, std::uint8_t(best));
}

std::optional<std::pair<Path, double>> path_along_lines(const PuzzleQuery& query, const CellSet& goals) {
    begin(Search::kAStar);
    std::vector<OnLine> starts;
    for (Cell cell : query.starts) starts.push_back({cell, LineSpace::kAtStart});
    const LineSpace space(query.grid, query.world, query.puzzle);
    AStar search(space, starts, &goals, space.estimate_to(goals.bounds()), query.watch);
    const bool is_whole = has_whole_moves(query.grid, query.world) && query.puzzle.has_whole_turns(4);
    const bool dives = goals.only() && is_whole && space.low_move() < 4;
    const std::optional<OnLine> end = dives ? search.first_goal() : search.closest_goal();
    if (!end) return std::nullopt;
    Path found{end->cell, {}};
    search.walk_back(*end, [&](const OnLine&, int code, const OnLine&) {
        found.back.insert(found.back.end(), std::size_t(LineSpace::steps_in(code)),
                          std::uint8_t(LineSpace::move_in(code) ^ 2));
    });
    return std::pair{found, search.total(*end)};
}

// A graph that is written out, with vertices by number. Each lies in a cell of a grid that is eight cells wide.
struct ListedSpace : SpaceDefaults {
    using Node = Cell;
    using Total = double;
    static constexpr int kMoves = 0;

    std::vector<std::uint32_t>&firsts, &heads;  // the first edge of each vertex, and one more
    std::vector<double>& costs;
    double low, least;

    static Cell vertex(Index number) { return {std::int32_t(number >> 3), std::int32_t(number & 7)}; }
    Index block_count() const { return Index(firsts.size()) / 64 + 1; }
    static Index block_of(Cell cell) { return cell.row >> 3; }
    double low_move() const { return low; }
    double least_move() const { return least; }

    template <class Visit>
    void each_move(Cell cell, Visit visit) const {
        const auto number = std::size_t(8 * cell.row + cell.col);
        for (auto edge = firsts[number]; edge < firsts[number + 1]; ++edge)
            visit(0, vertex(heads[edge]), costs[edge], true);
    }
};

}  // namespace

std::optional<std::pair<Path, double>> PuzzleQuery::path(const CellSet& goals, const KeyBound* bound) const {
    const auto find = [&](auto& space, const auto& firsts, auto&) -> std::optional<std::pair<Path, double>> {
        const LowerBound walk(world, space.least_cost(), goals.bounds());
        std::optional<TollBound> tolls;
        const auto estimate = [&](const Situation& node) MAZEWALK_INLINE_LAMBDA {
            if (bound) return (*bound)(grid.flat(node.cell), space.keys_of(node));
            return std::max(walk(node.cell), tolls ? (*tolls)(node.cell, space.breaks_left(node)) : 0);
        };
        // Ties can be countless, and a dive passes them by. Buckets must then part all totals that truly differ.
        const bool is_whole = has_whole_moves(grid, world) && puzzle.has_whole_turns(world.steps[0].size());
        const bool dives = goals.only() && (is_whole || bound);
        double least = kInfinity;
        for (const Situation& first : firsts) least = std::min(least, estimate(first));
        if (dives) space.set_bucket_width(is_whole ? 0.99 : least * kTolerance / 1000);
        // Most searches end before the tolls would have been worked out.
        for (bool is_trial = puzzle.breaks && TollBound::suits(grid, world);; is_trial = false) {
            AStar search(space, firsts, &goals, estimate, watch);
            if (is_trial) search.limit_work(grid.cell_count() / 4);
            const std::optional<Situation> end = dives ? search.first_goal() : search.closest_goal();
            if (!search.gave_up() || (end && dives)) {
                if (!end) return std::nullopt;
                Path found{end->cell, {}};
                search.walk_back(*end, [&](const Situation& from, auto, const Situation& to) {
                    prepend_stride(space, from, to, found);
                });
                return std::pair{found, search.total(*end)};
            }
            tolls.emplace(grid, world, starts, goals.in_row_order(), puzzle.breaks, watch);
            space.forget_breaks();
        }
    };
    const bool has_things = puzzle.keys.all() || puzzle.doors.all() || puzzle.heights;
    const bool is_bare = world.tariff && !world.tariff->diagonal && !has_things;
    if (is_bare && puzzle.turn_cost && !puzzle.least_run && !puzzle.slides && !puzzle.breaks)
        return path_along_lines(*this, goals);
    return is_bare ? with_states<true>(*this, false, find) : with_states<false>(*this, false, find);
}

void PuzzleQuery::cost_map(double limit, double* totals) const {
    fill(totals, grid.cell_count(), kInfinity, watch);
    const double bound = limit * (1 + kTolerance);
    const auto note = [&](Cell cell, double total) {
        if (total <= bound) totals[grid.flat(cell)] = std::min({totals[grid.flat(cell)], total, kHighestCost});
    };
    with_states<false>(*this, false, [&](const auto& space, const auto& firsts, auto&) {
        AStar(space, firsts, nullptr, NoEstimate{}, watch).run(bound, [&](const auto& taken) {
            note(taken.node.cell, taken.total);
            if (!space.has_strides()) return;
            space.each_step(taken.node, [&](int, const Situation& next, double cost, bool) {
                note(next.cell, taken.total + cost);
            });
        });
    });
}

// A move cannot be undone by rule, since a key may have been held before. So the moves are listed, turned round.
void PuzzleQuery::costs_through(const CellSet& goals, double* totals) const {
    fill(totals, grid.cell_count(), kInfinity, watch);
    with_states<false>(*this, true, [&](const auto& space, const auto& firsts, StateBlocks& blocks) {
        AStar ahead(space, firsts, &goals, NoEstimate{}, watch);
        std::vector<std::uint32_t> reached, first_edges, heads;
        Cells ends;
        Index edges = 0;
        ahead.run(kInfinity, [&](const auto& taken) {
            if (taken.is_again) return;
            reached.push_back(std::uint32_t(blocks.number_of(taken.node)));
            if (taken.is_goal) ends.push_back(ListedSpace::vertex(reached.back()));
            space.each_move(taken.node, [&](int, const Situation& next, double, bool) {
                const auto number = std::size_t(blocks.number_of(next));
                if (number + 2 > first_edges.size()) first_edges.resize(2 * (number + 2));
                ++first_edges[number];
                if (++edges > puzzle.most_states) throw std::overflow_error("too many moves");
            });
        });
        first_edges.resize(std::size_t(64 * blocks.count() + 1));
        std::partial_sum(first_edges.begin(), first_edges.end(), first_edges.begin());
        std::vector<double> costs(std::size_t(edges), 0);
        heads.resize(costs.size());
        for (const std::uint32_t number : reached) {
            watch.searched(1);
            space.each_move(blocks.numbered(number), [&](int, const Situation& next, double cost, bool) {
                const auto edge = --first_edges[std::size_t(blocks.number_of(next))];
                heads[edge] = number, costs[edge] = cost;
            });
        }
        const ListedSpace back{{}, first_edges, heads, costs, space.low_move(), space.least_move()};
        AStar behind(back, ends, nullptr, NoEstimate{}, watch);
        behind.run(kInfinity, [](const auto&) {});

        Cells passed;
        for (const std::uint32_t number : reached) {
            const Situation node = blocks.numbered(number);
            const auto note = [&](const Situation& end, double cost) {
                const double rest = behind.total(ListedSpace::vertex(blocks.number_of(end)));
                const double whole = rest < kInfinity ? std::min(ahead.total(node) + cost + rest, kHighestCost) : rest;
                for (Cell cell : passed) totals[grid.flat(cell)] = std::min(totals[grid.flat(cell)], whole);
            };
            passed = {node.cell};
            note(node, 0);
            watch.searched(1);
            if (!space.has_strides()) continue;
            int current = kNoMove;
            space.each_step(node, [&](int move, const Situation& next, double cost, bool ends_stride) {
                if (std::exchange(current, move) != move) passed.clear();
                passed.push_back(next.cell);
                if (ends_stride) note(next, cost);
            });
        }
    });
}

}  // namespace mazewalk
