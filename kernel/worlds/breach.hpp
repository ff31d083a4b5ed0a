// The fewest walls to remove in a world.
#pragma once

#include "core/cell_set.hpp"
#include "core/watch.hpp"
#include "worlds/space.hpp"

namespace mazewalk {

// In order from the start; none if no removal would help. A wall beside two diagonals may be listed twice.
Cells walls_to_remove(const WorldSpace<>& space, const Cells& starts, const CellSet& goals, Watch& watch);

}  // namespace mazewalk
