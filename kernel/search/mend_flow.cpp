#include "search/mend_flow.hpp"

#include "core/pack.hpp"
#include "core/rules.hpp"
#include "search/a_star.hpp"
#include "spaces/grid_space.hpp"

namespace mazewalk {
namespace {

// The search goes on only from the cells that it improves.
struct Improving : GridSpace<> {
    double* totals;
    double bound;
    double margin;  // relative. Less than this is rounding

    bool improves(Cell cell, double total) const {
        return total <= bound && total * (1 + margin) < totals[grid().flat(cell)];
    }
    bool is_outdone(Cell cell, double total) const {
        return !improves(cell, total) || (totals[grid().flat(cell)] = total, false);
    }
};

// Calls `visit(code, cell)` for the other end of every step and link, whether or not it can be taken.
template <class Visit>
void each_neighbour(const GridSpace<>& space, Cell cell, Visit visit) {
    space.each_landing(cell, [&](int code, const Step&, Cell other) { visit(code, other); });
    space.world().each_link(cell, [&](Cell other, double, double) { visit(kLink, other); });
}

}  // namespace

bool mend_flow(const Grid& before, const Grid& grid, double limit, double* totals, Flow& flow, Watch& watch) {
    const GridSpace<> ahead(grid, flow.world()), back = ahead.reversed();
    const Rules rules(grid, flow.world());
    // So many cells take about a quarter of the time of a new search, which is quickest where all moves cost the same.
    const Index budget = 256 + grid.cell_count() / (rules.move_cost ? 256 : 64);
    const std::optional<Cells> changed = differing_cells(before, grid, budget);
    if (!changed || !before.costs != !grid.costs) return false;

    std::uint8_t* const moves = flow.moves.data();
    Cells cleared;
    const auto clear = [&](Cell cell) {
        const Index at = grid.flat(cell);
        if (moves[at] == kNoMove) return;
        if (moves[at] == kLink) flow.link_heads.erase(at);
        moves[at] = kNoMove, totals[at] = kInfinity, cleared.push_back(cell);
    };
    const auto leads_to = [&](Cell cell, int code, Cell next) {
        return moves[grid.flat(cell)] == code && (code != kLink || flow.link_heads.at(grid.flat(cell)) == next);
    };
    // A change can alter any move of these, since a diagonal passes only cells that other steps lead to.
    Cells touched = *changed;
    for (Cell cell : *changed) {
        clear(cell);
        each_neighbour(back, cell, [&](int code, Cell origin) {
            touched.push_back(origin);
            const int own = moves[grid.flat(origin)];
            bool is_kept = own == kLink;
            ahead.each_move(origin,
                            [&](int move, Cell, double, bool is_allowed) { is_kept |= move == own && is_allowed; });
            if (!is_kept || leads_to(origin, code, cell)) clear(origin);
        });
        watch.searched(Index(flow.world().steps[0].size()));
    }
    for (std::size_t at = 0; at < cleared.size(); ++at, watch.searched(1)) {
        if (Index(cleared.size()) > budget) return false;
        each_neighbour(back, cleared[at], [&, cell = cleared[at]](int code, Cell origin) {
            if (leads_to(origin, code, cell)) clear(origin);
        });
    }

    // The cells around are cleared too, and start with the totals that they had.
    const bool is_scaled = rules.scale != 1 || (rules.move_cost && rules.move_cost != 1);
    const Improving space{back, totals, limit * (1 + kTolerance), is_scaled ? 1e-12 : 0};
    AStar search(space, {}, nullptr, NoEstimate{}, watch);
    touched.insert(touched.end(), cleared.begin(), cleared.end());
    for (Cell cell : touched) {
        each_neighbour(ahead, cell, [&](int, Cell next) {
            if (double& total = totals[grid.flat(next)]; total < kInfinity)
                search.add_start(next, std::exchange(total, kInfinity));
        });
    }
    search.limit_work(2 * budget);
    search.run(kInfinity, [&](const auto& taken) {
        if (taken.total == kHighestCost) search.limit_work(-1);  // which the caller refuses
        const int code = search.code_into(taken.node);
        if (code == kNoMove || !space.improves(taken.node, taken.total)) return;
        moves[grid.flat(taken.node)] = std::uint8_t(code);
        if (code == kLink) flow.link_heads[grid.flat(taken.node)] = search.link_into(taken.node);
    });
    return !search.gave_up();
}

}  // namespace mazewalk
