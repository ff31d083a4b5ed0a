// Straight lines between the centres of square cells. _engines/python/sight.py is the twin, and explains the method.
#pragma once

#include <array>

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// Whether the line touches no wall's square, not even at a corner.
bool is_visible(const Grid& grid, Cell from, Cell to);

// Those of a path's cells that are enough to walk it in straight lines. `pitch` is a cell's height and width.
Cells waypoints(const Grid& grid, const Cell* path, Index count, std::array<double, 2> pitch, Watch& watch);

}  // namespace mazewalk
