#include "tuned/hadlock/flat.hpp"

#include "tuned/hadlock/levels.hpp"
#include "tuned/hadlock/paint.hpp"

namespace mazewalk {
namespace {

// Moves towards the anchor were free.
void walk_back(const Levels<true>& levels, Cell start, Cell anchor, Path& path) {
    bool odd = levels.odd(path.goal);
    Cell cell = path.goal;
    const auto step = [&](Move move, bool detour) {
        const Cell neighbour = after(cell, move);
        if (!levels.seen(neighbour) || levels.odd(neighbour) != (odd != detour)) return false;
        path.back.push_back(move);
        cell = neighbour;
        odd ^= detour;
        return true;
    };
    while (cell != start) {
        step(kUp, cell.row > anchor.row) || step(kLeft, cell.col > anchor.col) || step(kDown, cell.row < anchor.row) ||
            step(kRight, cell.col < anchor.col);
    }
}

struct Floods {
    struct Flood {
        Index tile;
        Word cells;
    };
    std::vector<Flood> in_order;
    Zeroed<Word> tiles;  // all 0 again after a search

    std::size_t bytes() const { return in_order.capacity() * sizeof(Flood) + tiles.bytes(); }
    void tidy() { in_order.clear(); }
};

// Each side heads for the corner of the grid that lies beyond the other end, so that both count the same moves as
// detours. The levels at which they first meet then add up to the path's.
Outcome from_both_ends(const Grid& grid, Cell start, Cell goal, Path& path, Watch& watch) {
    const auto corner_beyond = [&](Cell from, Cell to) {
        return Cell{to.row > from.row ? grid.rows - 1 : 0, to.col > from.col ? grid.cols - 1 : 0};
    };
    const Cell anchor = corner_beyond(start, goal);
    Levels<true> ahead(grid, start, anchor, watch), behind(grid, goal, corner_beyond(goal, start), watch);
    const Lease<Floods> floods;  // of the side behind
    std::vector<std::size_t> level_starts;
    Word met = 0;
    for (Index lead = 0; !met;) {
        // Until the side behind has begun, the other cannot meet it.
        if (behind.level() > 0 && (ahead.exhausted() || behind.exhausted())) return Outcome::kNoPath;
        if (ahead.too_narrow(2) && behind.too_narrow(2)) return Outcome::kTooNarrow;
        const bool is_behind = behind.level() == 0 ? ahead.level() > 0 : lead > 0;
        if (is_behind) level_starts.push_back(floods->in_order.size());
        const Levels<true>& other = is_behind ? ahead : behind;
        const auto note = [&](Index tile, Cell, Word cells) {
            met |= cells & other.seen_in(tile), lead += is_behind ? -1 : 1;
            if (is_behind) floods->in_order.push_back({tile, cells});
        };
        (is_behind ? behind : ahead).finish_level(note, kIgnore);
    }
    // For the canonical path, the side ahead goes on through just those cells that leave enough levels to the goal.
    floods->tiles.fit(grid.tile_count());
    auto end = floods->in_order.begin() + Index(level_starts.back());
    for (auto flood = floods->in_order.begin(); flood != end; ++flood) floods->tiles[flood->tile] |= flood->cells;
    for (level_starts.pop_back(); !level_starts.empty(); level_starts.pop_back()) {
        ahead.keep_to(floods->tiles.data());
        ahead.finish_level(kIgnore, kIgnore);
        for (; end != floods->in_order.begin() + Index(level_starts.back()); --end)
            floods->tiles[end[-1].tile] &= ~end[-1].cells;
    }
    walk_back(ahead, start, anchor, path);
    return Outcome::kDone;
}

}  // namespace

Outcome hadlock_path(const Grid& grid, Cell start, Cell goal, Path& path, Watch& watch) {
    path = {goal, {}};
    const bool spans_the_grid = 2 * Box::around({start, goal}).area() > grid.cell_count();
    // On a vast grid, the second side's new memory takes longer to get than it saves.
    const bool is_vast = std::size_t(grid.tile_count()) * sizeof(LevelMemory::Tile) > kMostBytesKept;
    if (spans_the_grid && !is_vast && start.row != goal.row && start.col != goal.col)
        return from_both_ends(grid, start, goal, path, watch);
    Levels<true> levels(grid, start, goal, watch);
    // The last level is finished too, so that every shortest path is there to choose from.
    while (!levels.seen(goal)) {
        if (levels.exhausted()) return Outcome::kNoPath;
        if (levels.too_narrow()) return Outcome::kTooNarrow;
        levels.finish_level(kIgnore, kIgnore);
    }
    walk_back(levels, start, goal, path);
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
