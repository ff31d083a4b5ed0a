// Six moves in a plain cube, 64 cells at a time.
#pragma once

#include <optional>

#include "core/watch.hpp"
#include "worlds/world.hpp"

namespace mazewalk {

// Whether the world's steps are the six that these searches make, in their order, with nothing else to obey.
bool is_plain_cube(const World& world);

std::optional<WorldPath> brick_path(const Grid& grid, const World& world, Cell start, Cell goal, Watch& watch);

// `steps` must be filled with -1.
void brick_steps(const Grid& grid, const World& world, Cell start, std::int32_t* steps, Watch& watch);

}  // namespace mazewalk
