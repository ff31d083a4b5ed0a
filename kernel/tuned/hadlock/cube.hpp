// Hadlock's algorithm for six moves in a plain cube, 64 cells at a time.
#pragma once

#include <optional>

#include "core/watch.hpp"
#include "core/world.hpp"

namespace mazewalk {

// For a world that `is_cube`.
std::optional<Path> hadlock_cube_path(const Grid& grid, const World& world, Cell start, Cell goal, Watch& watch);

// `steps` must be filled with -1.
void hadlock_cube_steps(const Grid& grid, const World& world, Cell start, std::int32_t* steps, Watch& watch);

}  // namespace mazewalk
