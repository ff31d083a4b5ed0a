// Decides which search answers a query in a world.
#pragma once

#include "core/cell_set.hpp"
#include "core/watch.hpp"
#include "windows/window.hpp"
#include "worlds/world.hpp"

namespace mazewalk {

// The tariff, if the world is a flat grid of rectangles that the search over windows can take.
std::optional<Tariff> window_tariff(const Grid& grid, const World& world);

std::optional<WorldPath> world_path(const Grid& grid, const World& world, const Cells& starts, const CellSet& goals,
                                    Watch& watch);
void world_steps(const Grid& grid, const World& world, const Cells& starts, Index limit, std::int32_t* steps,
                 Watch& watch);
void world_costs(const Grid& grid, const World& world, const Cells& starts, double limit, double* totals, Watch& watch);

// The cost of reaching each target. It stops once it has them all, or returns false after `most` cells.
bool world_costs_at(const Grid& grid, const World& world, const Cells& starts, const Cells& targets, Index most,
                    double* costs, Watch& watch);

// All that the starts can reach, as tiles.
std::vector<Word> world_region(const Grid& grid, const World& world, const Cells& starts, Watch& watch);

}  // namespace mazewalk
