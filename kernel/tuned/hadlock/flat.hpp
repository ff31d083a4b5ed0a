// Four-way search by detour level (Hadlock's algorithm), 64 cells at a time.
//
// A move toward the goal is free and a move away from it starts the next level. Within a level the
// order of the cells does not matter, so a whole tile floods with shifts and masks.
// docs/performance.md explains it with a picture. Between far corners, it searches from both ends.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// Narrow corridors put few cells in a tile at each level. The search notices, and leaves them to the queue.
enum class Outcome { kDone, kNoPath, kTooNarrow };

Outcome hadlock_path(const Grid& grid, Cell start, Cell goal, Path& path, Watch& watch);

// Fills `steps`, with -1 where it did not get. So what is written before kTooNarrow is correct.
Outcome hadlock_steps(const Grid& grid, Cell start, std::int32_t* steps, Watch& watch);

}  // namespace mazewalk
