// Decides which search makes a flow field. Each runs backwards from the goals, and leaves every cell its move.
#pragma once

#include "plan.hpp"
#include "worlds/flow.hpp"

namespace mazewalk {

// `totals` gets the cost from each cell to its closest goal.
Flow make_flow(Solver& solver, const World& world, const Cells& goals, double limit, double* totals, Watch& watch);

}  // namespace mazewalk
