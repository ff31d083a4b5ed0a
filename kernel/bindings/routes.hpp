// Paths at one byte a move, for the calls that return many.
#pragma once

#include "bindings/arguments.hpp"
#include "bindings/unlocked.hpp"
#include "core/costs.hpp"

namespace mazewalk {

// For each path `make(folded, cost)`, or None. `folded` is the goal, and then a byte for each move back from it.
nb::list folded_routes(const std::vector<std::optional<Path>>& paths, const std::vector<double>& costs,
                       nb::handle make);

// The same for `search(start, goal, watch)` on each pair.
template <class Search>
nb::list routes_between(const Grid& grid, const Tariff& tariff, const Pairs& starts, const Pairs& goals, Search search,
                        nb::handle make, nb::handle listener) {
    const Cells from = to_open_cells(grid, starts), to = to_open_cells(grid, goals);
    require(from.size() == to.size(), "there must be as many goals as starts");
    std::vector<std::optional<Path>> found(from.size());
    std::vector<double> costs(from.size());
    unlocked(listener, [&](Watch& watch) {
        for (std::size_t at = 0; at < from.size(); ++at) {
            if ((found[at] = search(from[at], to[at], watch))) costs[at] = cost_of(*found[at], grid, tariff);
        }
    });
    return folded_routes(found, costs, make);
}

}  // namespace mazewalk
