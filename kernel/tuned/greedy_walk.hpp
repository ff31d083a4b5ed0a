// The path when no wall forces a detour.
#pragma once

#include "core/grid.hpp"

namespace mazewalk {

// Walks back from `path.goal`, only ever toward the start, by the first of up, left, down, right that is open.
// If that arrives, the path is as short as any can be, and canonical.
template <class IsOpen>
bool greedy_walk(IsOpen is_open, Cell start, Path& path) {
    Cell cell = path.goal;
    const Move vertical = start.row < cell.row ? kUp : kDown, level = start.col < cell.col ? kLeft : kRight;
    const int climb = kRowStep[vertical], slide = kColStep[level];
    path.back.resize(static_cast<std::size_t>(manhattan(start, cell)));
    for (std::uint8_t& move : path.back) {
        const auto climbs = [&] { return cell.row != start.row && is_open(Cell{cell.row + climb, cell.col}); };
        const auto slides = [&] { return cell.col != start.col && is_open(Cell{cell.row, cell.col + slide}); };
        if (vertical < level && climbs()) {
            move = vertical, cell.row += climb;
        } else if (slides()) {
            move = level, cell.col += slide;
        } else if (climbs()) {
            move = vertical, cell.row += climb;
        } else {
            path.back.clear();
            return false;
        }
    }
    return true;
}

}  // namespace mazewalk
