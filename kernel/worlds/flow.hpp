// Follows a flow field: the cost from each cell to its closest goal.
//
// Where every move lowers that cost, a cell's next move is worked out when it is wanted. Otherwise, as with a link
// that costs nothing, the search has left a code for each cell: a step's, or kFirstLinkCode plus a link's index.
#pragma once

#include "core/watch.hpp"
#include "worlds/world.hpp"

namespace mazewalk {

constexpr std::int32_t kFirstLinkCode = 256;

struct Flow {
    Grid grid;
    const World& world;
    const double* totals;
    const std::int32_t* codes;  // or null

    void advance(Cells& cells) const;
    WorldPath path(Cell start, Watch& watch) const;

    // `marks` has a number of 0 or more at each goal, and -1 elsewhere. Each cell gets that of the goal it leads to.
    void spread_marks(std::int32_t* marks, Watch& watch) const;
};

}  // namespace mazewalk
