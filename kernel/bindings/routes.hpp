// Paths as Python's routes.
#pragma once

#include "bindings/arguments.hpp"
#include "core/costs.hpp"

namespace mazewalk {

// A row of int32 for each.
inline nb::bytes cells_as_bytes(const Path& path, const World& world) {
    const Cells cells = world.cells_of(path);
    auto [bytes, out] = new_bytes<std::int32_t>(std::size_t(world.axes) * cells.size());
    for (Cell cell : cells) {
        const Place at = world.place(cell);
        out = std::copy(at.end() - world.axes, at.end(), out);
    }
    return bytes;
}

// Returns `make(cells, codes, cost)`. On a flat grid `cells` is only the goal, since writing them all takes as long as
// a small search. Without a world, the grid is flat.
inline nb::object route_of(const Path& path, double cost, const World* world, nb::handle make) {
    const auto [codes, out] = new_bytes<std::uint8_t>(path.back.size());
    vectorised([&path, first = out] {
        std::transform(path.back.rbegin(), path.back.rend(), first, [](std::uint8_t move) { return move ^ 2; });
    });
    const bool is_flat = !world || (world->tariff && world->axes == 2);
    const nb::object route =
        make(is_flat ? nb::bytes(&path.goal, sizeof(Cell)) : cells_as_bytes(path, *world), codes, cost);
    // It holds nothing that can change, so it is in no cycle. Looking for one would take as long as a small search.
    if (PyObject_GC_IsTracked(route.ptr())) PyObject_GC_UnTrack(route.ptr());
    return route;
}

// A path and its cost, which are found without the interpreter's lock.
struct Answer {
    Answer(std::optional<Path> found, const Grid& grid, const World& world)
        : path(std::move(found)), cost(path ? cost_of(*path, grid, world) : 0) {}

    nb::object route(const World& world, nb::handle make) const {
        return path ? route_of(*path, cost, &world, make) : nb::none();
    }

    std::optional<Path> path;
    double cost;
};

inline nb::list routes_of(const std::vector<Answer>& answers, const World& world, nb::handle make) {
    nb::list routes;
    for (const Answer& answer : answers) routes.append(answer.route(world, make));
    return routes;
}

}  // namespace mazewalk
