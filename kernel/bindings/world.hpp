// What the bindings of a world and of a flow field share.
#pragma once

#include "bindings/arguments.hpp"
#include "worlds/world.hpp"

namespace mazewalk {

// The searcher's grid, which must have the world's shape.
const Grid& grid_in(const World& world, nb::handle searcher);

// As rows of `axes` int32.
nb::bytes unfolded(const World& world, const Cells& cells, int axes);

}  // namespace mazewalk
