// Jump point search (Harabor and Grastien): eight moves, no costs, no corner cutting.
//
// Some shortest path always takes its diagonals before its straight moves, and turns otherwise only at
// the corner of a wall. So A* need only queue those corners.
#pragma once

#include <optional>

#include "core/watch.hpp"
#include "tuned/jump_point/lines.hpp"

namespace mazewalk {

// `diagonal_cost` must lie strictly between 1 and 2.
std::optional<Path> jump_path(const Grid& grid, const JumpLines& lines, double diagonal_cost, Cell start, Cell goal,
                              Watch& watch);

}  // namespace mazewalk
