// The functions that keep nothing between calls.
#include "bindings/arguments.hpp"
#include "bindings/unlocked.hpp"
#include "plan.hpp"
#include "square/carve.hpp"
#include "square/closest.hpp"

namespace mazewalk {
namespace {

nb::bytes pack_walls(Matrix<const std::uint8_t> walls) {
    const auto rows = Index(walls.shape(0)), cols = Index(walls.shape(1));
    require_shape(rows, cols);
    const auto tiles = new_bytes<Word>(std::size_t(tiles_across(rows) * tiles_across(cols)));
    unlocked(nb::none(), [&](Watch&) { pack(walls.data(), rows, cols, tiles.second); });
    return tiles.first;
}

nb::object array_path(Matrix<const std::uint8_t> walls, Pair start, Pair goal, nb::handle listener) {
    const auto rows = Index(walls.shape(0)), cols = Index(walls.shape(1));
    require_shape(rows, cols);
    for (const auto& [row, col] : {start, goal}) {
        require(row >= 0 && row < rows && col >= 0 && col < cols && walls.data()[row * cols + col] == 0,
                "an end is not an open cell");
    }
    const Grid grid{nullptr, std::int32_t(rows), std::int32_t(cols), tiles_across(cols)};
    const std::optional<Path> path = unlocked(listener, [&](Watch& watch) {
        return path_in_bytes(walls.data(), grid, {start.first, start.second}, {goal.first, goal.second}, kFourWayRules,
                             watch);
    });
    return path ? unfolded(*path) : nb::none();
}

nb::bytes closest(nb::bytes tiles, Index rows, Index cols, const Ends& targets, nb::handle listener) {
    const Grid grid = to_grid(tiles, rows, cols);
    const Cells cells = to_cell_set(grid, targets).in_row_order();
    return to_bytes(unlocked(listener, [&](Watch& watch) { return closest_open(grid, cells, watch); }));
}

void carve_walls(Matrix<std::uint8_t> walls, nb::bytes dice, nb::handle listener) {
    const auto rows = Index(walls.shape(0) / 2), cols = Index(walls.shape(1) / 2);
    require_shape(rows, cols);
    require(Index(dice.size()) == rows * cols, "there must be one die for each room");
    std::uint8_t* cells = data_of(walls, 2 * rows + 1, 2 * cols + 1);
    const auto* rolls = static_cast<const std::uint8_t*>(dice.data());
    unlocked(listener, [&](Watch& watch) { carve(cells, std::int32_t(rows), std::int32_t(cols), rolls, watch); });
}

}  // namespace

void bind_arrays(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    module.def("pack", &pack_walls, "walls"_a.noconvert());
    module.def("array_path", &array_path, "walls"_a.noconvert(), "start"_a, "goal"_a, listener);
    module.def("closest_open", &closest, "tiles"_a, "rows"_a, "cols"_a, "targets"_a, listener);
    module.def("carve", &carve_walls, "walls"_a.noconvert(), "dice"_a, listener);
}

}  // namespace mazewalk
