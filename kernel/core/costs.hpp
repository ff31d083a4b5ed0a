// What the searches need to know about a grid's costs, and the cost of a path.
#pragma once

#include <memory>

#include "core/world.hpp"

namespace mazewalk {

// Sets `least_cost`, `least_paid` and `dearest_cost`. False if a cost is negative or NaN.
bool measure_costs(Grid& grid);

// If every finite cost is a whole number from 1 to 255, sets the same and `small_costs`, and returns that table.
std::unique_ptr<std::uint8_t[]> as_bytes(Grid& grid);

// -1 becomes infinity.
void steps_as_costs(const std::int32_t* steps, Index count, double move_cost, double* totals);

// A product that would overflow becomes kHighestCost.
void scale_costs(double* totals, Index count, double scale);

// Summed from the start.
double cost_of(const Path& path, const Grid& grid, const World& world);

}  // namespace mazewalk
