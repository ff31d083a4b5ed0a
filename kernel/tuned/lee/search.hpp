// Lee's algorithm, which is breadth-first search over one byte a cell: for narrow corridors, several ends, a limit or
// diagonals.
#pragma once

#include <optional>

#include "core/cell_set.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// The canonical path to the closest goal. Looks `reach` steps around the starts first, then further.
std::optional<Path> lee_path(const Grid& grid, const Cells& starts, const CellSet& goals, Index reach, Watch& watch);

// `steps` must be filled with -1.
void lee_steps(const Grid& grid, const Cells& starts, const Tariff& tariff, Index limit, std::int32_t* steps,
               Watch& watch);

}  // namespace mazewalk
