// Among the cheapest paths, one with the fewest turns.
#pragma once

#include "cheapest.hpp"

namespace mazewalk {

// `search` must have reached `goal`.
Path fewest_turns(const Grid& grid, Rules rules, const CheapestSearch& search, Cell goal, Watch& watch);

}  // namespace mazewalk
