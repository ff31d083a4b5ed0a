// Breadth-first search with a queue: for narrow corridors, several ends, a limit or diagonals.
#pragma once

#include <optional>

#include "core/cell_set.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// The canonical path to the closest goal. Looks `reach` steps around the starts first, then further.
std::optional<Path> queue_path(const Grid& grid, const Cells& starts, const CellSet& goals, Index reach, Watch& watch);

// `steps` must be filled with -1.
void queue_steps(const Grid& grid, const Cells& starts, Rules rules, Index limit, std::int32_t* steps, Watch& watch);

}  // namespace mazewalk
