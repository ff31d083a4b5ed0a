// Corrects a flow field after a few cells have changed, as in Ramalingam and Reps's dynamic shortest paths: the cells
// whose way led through a change are cleared, and Dijkstra's algorithm then spreads from those around them.
#pragma once

#include "core/flow.hpp"

namespace mazewalk {

// `totals` and `flow` are right for `before`, and become right for `grid`, in which every goal is still open.
// False if a new search would be quicker. They are then spoiled.
bool mend_flow(const Grid& before, const Grid& grid, double limit, double* totals, Flow& flow, Watch& watch);

}  // namespace mazewalk
