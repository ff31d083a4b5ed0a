// Turns one byte a cell into tiles.
#pragma once

#include "grid.hpp"

namespace mazewalk {

// A nonzero byte is a wall. Writes every word of `tiles`, the ring included.
void pack(const std::uint8_t* walls, Index rows, Index cols, Word* tiles);

// Whether every bit outside the grid is a wall, as the searches assume.
bool is_fenced(const Grid& grid);

}  // namespace mazewalk
