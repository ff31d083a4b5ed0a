// Carves perfect mazes: random spanning trees of the rooms on a lattice of squares or cubes.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

enum class Carving { kBacktracker, kWilson, kKruskal, kPrim, kDivision };

// Fills `cells`, whose two or three sides are odd and at least 3, with 1 for a wall. Rooms are odd on every axis.
// `dice` has a random byte for each room if the carving is the backtracker, and else the 8 bytes of a seed.
void carve(std::uint8_t* cells, const std::vector<Index>& shape, Carving carving, const std::uint8_t* dice,
           Watch& watch);

}  // namespace mazewalk
