// Straight lines on the grid that a planner holds.
#include <nanobind/stl/array.h>

#include "bindings/arguments.hpp"
#include "bindings/unlocked.hpp"
#include "core/line_of_sight.hpp"

namespace mazewalk {
namespace {

// Rows of two int32.
std::pair<const Cell*, Index> cells_in(const nb::bytes& data, const Grid& grid) {
    const auto* cells = static_cast<const Cell*>(data.data());
    const auto count = Index(data.size() / sizeof(Cell));
    require(std::all_of(cells, cells + count, [&](Cell cell) { return grid.contains(cell); }),
            "a cell is outside the grid");
    return {cells, count};
}

// A byte for each pair.
nb::bytes visible(nb::handle planner, nb::bytes from, nb::bytes to, nb::handle listener) {
    const Grid& grid = grid_of(planner);
    const auto firsts = cells_in(from, grid), lasts = cells_in(to, grid);
    require(firsts.second == lasts.second, "there must be as many cells on each side");
    const auto answers = new_bytes<bool>(std::size_t(firsts.second));
    unlocked(listener, [&](Watch& watch) {
        for (Index at = 0; at < firsts.second; ++at) {
            answers.second[at] = is_visible(grid, firsts.first[at], lasts.first[at]);
            watch.searched(manhattan(firsts.first[at], lasts.first[at]) + 1);
        }
    });
    return answers.first;
}

// None if a cell of the path is outside the grid or on a wall.
nb::object smooth(nb::handle planner, nb::bytes path, std::array<double, 2> pitch, nb::handle listener) {
    const Grid& grid = grid_of(planner);
    const auto* cells = static_cast<const Cell*>(path.data());
    const auto count = Index(path.size() / sizeof(Cell));
    const auto is_open = [&](Cell cell) { return grid.contains(cell) && grid.is_open(cell); };
    if (count == 0 || !std::all_of(cells, cells + count, is_open)) return nb::none();
    return to_bytes(unlocked(listener, [&](Watch& watch) { return waypoints(grid, cells, count, pitch, watch); }));
}

}  // namespace

void bind_sight(nb::module_& module) {
    using namespace nb::literals;
    module.def("visible", &visible, "planner"_a, "firsts"_a, "lasts"_a, "listener"_a.none());
    module.def("smooth", &smooth, "planner"_a, "path"_a, "pitch"_a, "listener"_a.none());
}

}  // namespace mazewalk
