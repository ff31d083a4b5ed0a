// Choosing among the cheapest paths, once a cheapest-first search has reached `goal`.
#pragma once

#include "general/cheapest.hpp"

namespace mazewalk {

// One with the fewest turns. The goal's total must be above 0 and below kHighestCost.
Path fewest_turns(const Grid& grid, Rules rules, const CheapestCosts& search, Cell goal, Watch& watch);

// The canonical one, for four moves and no costs.
Path canonical_path(const CheapestCosts& search, Cell goal);

}  // namespace mazewalk
