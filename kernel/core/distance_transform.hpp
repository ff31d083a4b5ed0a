// The open cells that are closest to any target, in a straight line.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// All that tie, in row order; none if no cell is open. `targets` must be in row order, and not empty.
Cells closest_open(const Grid& grid, const Cells& targets, Watch& watch);

}  // namespace mazewalk
