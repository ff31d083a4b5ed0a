// The fewest walls to remove, by breadth-first search in which only entering a wall counts.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// In order from the start. `joins_corners` allows diagonals; `keep_posts` spares cells whose row and column are both
// even.
Cells walls_to_remove(const Grid& grid, const Cells& starts, const Cells& goals, bool joins_corners, bool keep_posts,
                      Watch& watch);

}  // namespace mazewalk
