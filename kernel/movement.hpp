// Sorts the rules of a plain square grid into the kinds that the plans know.
#pragma once

#include "core/grid.hpp"

namespace mazewalk {

// The kinds of movement that some tuned search was written for.
enum class Movement { kFourWay, kEightWayUncut, kOtherEightWay };

inline Movement movement_of(Rules rules) {
    // This names every field, so a new rule does not compile until it has been given its kind here.
    const auto [diagonal_cost, open_sides] = rules;
    if (diagonal_cost == 0) return Movement::kFourWay;
    // At a diagonal cost of 1 or 2, paths tie in ways that jump point search does not expect.
    const bool uncut = open_sides == 2 && diagonal_cost > 1.001 && diagonal_cost < 1.999;
    return uncut ? Movement::kEightWayUncut : Movement::kOtherEightWay;
}

}  // namespace mazewalk
