#include "worlds/flow.hpp"

#include "worlds/space.hpp"

namespace mazewalk {
namespace {

struct Next {
    Cell cell;
    std::uint8_t move;  // kNoMove at a goal, on a wall, or out of reach
};

Next recorded_next(const Flow& flow, Cell cell) {
    const World& world = flow.world;
    const auto code = std::size_t(flow.codes[flow.grid.flat(cell)]);
    if (code - kFirstLinkCode < world.links.size()) return {world.links[code - kFirstLinkCode].to, kLink};
    if (code >= world.steps[0].size()) return {cell, kNoMove};
    const Place& offset = world.steps[world.line_of(cell)][code].offset;
    return {world.landing(world.place(cell), offset, 1).value(), std::uint8_t(code)};
}

template <class Space>
MAZEWALK_INLINE Next next_of(const Flow& flow, const Space& space, Cell cell) {
    const Grid& grid = space.grid();
    const double here = flow.totals[grid.flat(cell)];
    if (here == kInfinity) return {cell, kNoMove};
    if (flow.codes) return recorded_next(flow, cell);
    const double share_left = space.share_of_the_cell_left();
    const double left = grid.costs ? share_left * grid.costs[grid.flat(cell)] : 0;
    Next best{cell, kNoMove};
    double least = kInfinity;
    const auto weigh = [&](int move, Cell to, double length, double fee) MAZEWALK_INLINE_LAMBDA {
        const double rest = flow.totals[grid.flat(to)];
        const double rate = grid.costs ? left + (1 - share_left) * grid.costs[grid.flat(to)] : 1;
        const double total = rest + length * rate + fee;
        const bool is_best = (rest < here) & (total < least);
        best.cell.row = is_best ? to.row : best.cell.row, best.cell.col = is_best ? to.col : best.cell.col;
        best.move = is_best ? std::uint8_t(move) : best.move, least = is_best ? total : least;
    };
    space.each_move(cell, [&](int move, Cell to, double length, bool allowed) MAZEWALK_INLINE_LAMBDA {
        weigh(move, to, length, allowed ? 0 : kInfinity);
        return grid.is_open(to);
    });
    space.each_link(cell, [&](Cell to, double length, double fee) { weigh(kLink, to, length, fee); });
    return best;
}

}  // namespace

void Flow::advance(Cells& cells) const {
    with_space(grid, world, [&](const auto& space) {
        for (Cell& cell : cells) cell = next_of(*this, space, cell).cell;
    });
}

WorldPath Flow::path(Cell start, Watch& watch) const {
    return with_space(grid, world, [&](const auto& space) {
        WorldPath found{{start}, {}};
        for (Next next; (next = next_of(*this, space, found.cells.back())).move != kNoMove; watch.searched(1)) {
            found.add(next.cell, next.move);
        }
        return found;
    });
}

void Flow::spread_marks(std::int32_t* marks, Watch& watch) const {
    with_space(grid, world, [&](const auto& space) {
        std::vector<Index> trail;
        for (Cell first{0, 0}; first.row < grid.rows; ++first.row) {
            for (first.col = 0; first.col < grid.cols; ++first.col, trail.clear()) {
                Next next{first, 0};
                for (; marks[grid.flat(next.cell)] < 0 && next.move != kNoMove; watch.searched(1)) {
                    trail.push_back(grid.flat(next.cell));
                    next = next_of(*this, space, next.cell);
                }
                for (Index at : trail) marks[at] = marks[grid.flat(next.cell)];
            }
        }
    });
}

}  // namespace mazewalk
