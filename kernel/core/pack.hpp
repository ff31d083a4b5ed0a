// Turns one byte a cell into tiles, and checks and compares tiles.
#pragma once

#include <optional>

#include "core/grid.hpp"

namespace mazewalk {

// A nonzero byte is a wall. Writes every word of `tiles`, the ring included.
void pack(const std::uint8_t* walls, Index rows, Index cols, Word* tiles);

// Whether every bit outside the grid is a wall, as the searches assume.
bool is_fenced(const Grid& grid);

// The cells that are open in only one of two grids of the same shape, and if both have costs, those that differ in
// cost; or nothing, if there are more than `most`.
std::optional<Cells> differing_cells(const Grid& one, const Grid& other, Index most);

}  // namespace mazewalk
