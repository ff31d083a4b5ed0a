// A first plan, by LaCAM (Okumura, 2023): a depth-first search in which a node is the positions of all the agents.
//
// A node has far too many successors to list, so each visit makes one more, with PIBT. The first visit leaves all to
// PIBT. Later ones fix the moves of one agent in every way, then of two, and so on. So every successor is made in the
// end, and the search is complete.
#pragma once

#include "agents/crowd.hpp"

namespace mazewalk {

// Nothing if no plan exists. Every agent must be able to reach its goal alone.
std::optional<std::vector<Walk>> first_plan(const Crowd& crowd, Word seed, Watch& watch);

}  // namespace mazewalk
