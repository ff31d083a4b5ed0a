#include "tuned/hadlock/flat.hpp"

#include "tuned/hadlock/levels.hpp"
#include "tuned/hadlock/paint.hpp"

namespace mazewalk {
namespace {

void walk_back(const Levels<true>& levels, Cell start, Path& path) {
    const Cell goal = path.goal;
    bool odd = levels.odd(goal);
    Cell cell = goal;
    const auto step = [&](Move move, bool detour) {
        const Cell neighbour = after(cell, move);
        if (!levels.seen(neighbour) || levels.odd(neighbour) != (odd != detour)) return false;
        path.back.push_back(move);
        cell = neighbour;
        odd ^= detour;
        return true;
    };
    while (cell != start) {
        step(kUp, cell.row > goal.row) || step(kLeft, cell.col > goal.col) || step(kDown, cell.row < goal.row) ||
            step(kRight, cell.col < goal.col);
    }
}

}  // namespace

Outcome hadlock_path(const Grid& grid, Cell start, Cell goal, Path& path, Watch& watch) {
    path = {goal, {}};
    Levels<true> levels(grid, start, goal, watch);
    // The last level is finished too, so that every shortest path is there to choose from.
    while (!levels.seen(goal)) {
        if (levels.exhausted()) return Outcome::kNoPath;
        if (levels.too_narrow()) return Outcome::kTooNarrow;
        levels.finish_level([](Index, Cell, Word) {}, [](Index) {});
    }
    walk_back(levels, start, path);
    return Outcome::kDone;
}

Outcome hadlock_steps(const Grid& grid, Cell start, std::int32_t* steps, Watch& watch) {
    Painter painter(grid, start, steps);
    Levels<false> levels(grid, start, start, watch);
    // The queue also takes over near the end of int32, since it finds an overflow exactly.
    while (!levels.exhausted() && !levels.too_narrow() && 2 * levels.level() + grid.rows + grid.cols <= kMostSteps) {
        const auto level = std::int32_t(levels.level());
        levels.finish_level([&](Index tile, Cell corner, Word cells) { painter.note(tile, corner, cells, level); },
                            [&](Index tile) { painter.expect(tile); });
    }
    painter.finish(watch);
    return levels.exhausted() ? Outcome::kDone : Outcome::kTooNarrow;
}

}  // namespace mazewalk
