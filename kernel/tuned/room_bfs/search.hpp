// Breadth-first search from room to room, with one byte for a room and its doors.
#pragma once

#include "core/watch.hpp"
#include "tuned/room_bfs/lattice.hpp"

namespace mazewalk {

// The canonical path, between ends that are not neighbours.
std::optional<Path> room_path(const Grid& grid, const Lattice& lattice, Cell start, Cell goal, Watch& watch);

// Fills `steps`.
void room_steps(const Grid& grid, const Lattice& lattice, Cell start, std::int32_t* steps, Watch& watch);

}  // namespace mazewalk
