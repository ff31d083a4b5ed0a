// Every cell that the starts can reach.
#pragma once

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// A run of tiles, laid out as in the grid, that covers the region.
struct Region {
    Index first_tile;
    std::vector<Word> tiles;
    Index cells;
};

// With `joins_corners`, cells that touch only at a corner are joined.
Region flood(const Grid& grid, const Cells& starts, bool joins_corners, Watch& watch);

}  // namespace mazewalk
