// Python's values as the kernel's. Python has checked the arguments and explained any fault; they are
// checked again here only so that no call can crash.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "core/pack.hpp"
#include "plan.hpp"

namespace nb = nanobind;

namespace mazewalk {

template <class T>
using Matrix = nb::ndarray<T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using Costs = std::optional<Matrix<const double>>;
using Pair = std::pair<std::int32_t, std::int32_t>;
using Pairs = std::vector<Pair>;
using Ends = std::variant<nb::bytes, Pairs>;  // the tiles of a mask, or a list

inline void require(bool condition, const char* fault) {
    if (!condition) throw std::invalid_argument(fault);
}

inline void require_shape(Index rows, Index cols) {
    constexpr Index kLongestSide = kMostSteps - 1024;
    require(rows > 0 && cols > 0 && rows <= kLongestSide && cols <= kLongestSide, "the shape is out of range");
}

template <class T>
T* data_of(const Matrix<T>& array, Index rows, Index cols) {
    require(array.is_valid() && Index(array.shape(0)) == rows && Index(array.shape(1)) == cols,
            "an array has the wrong shape");
    require(reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) == 0, "an array is not aligned");
    return array.data();
}

inline Grid to_grid(const nb::bytes& tiles, Index rows, Index cols) {
    require_shape(rows, cols);
    Grid grid = Grid::blank(rows, cols);
    grid.tiles = static_cast<const Word*>(tiles.data());
    require(Index(tiles.size()) == 8 * grid.tile_count(), "the tiles do not fit the shape");
    require(is_fenced(grid), "the tiles have open cells outside the shape");
    return grid;
}

// At least one cell, and all within the grid.
inline Cells to_cells(const Grid& grid, const Pairs& pairs) {
    require(!pairs.empty(), "an end is missing");
    Cells cells;
    cells.reserve(pairs.size());
    for (const auto& [row, col] : pairs) {
        require(grid.contains({row, col}), "an end is outside the grid");
        cells.push_back({row, col});
    }
    return cells;
}

inline CellSet to_cell_set(const Grid& grid, const Ends& ends) {
    if (const Pairs* pairs = std::get_if<Pairs>(&ends)) return CellSet(to_cells(grid, *pairs));
    CellSet cells(to_grid(std::get<nb::bytes>(ends), grid.rows, grid.cols));
    require(!cells.empty(), "an end is missing");
    return cells;
}

inline Cells to_cells(const Grid& grid, const Ends& ends) {
    const Pairs* pairs = std::get_if<Pairs>(&ends);
    return pairs ? to_cells(grid, *pairs) : to_cell_set(grid, ends).in_row_order();
}

template <class Given>
Cells to_open_cells(const Grid& grid, const Given& given) {
    Cells cells = to_cells(grid, given);
    for (Cell cell : cells) require(grid.is_open(cell), "an end is on a wall");
    return cells;
}

// Bytes to be filled in. NumPy reads them without a copy, and read-only.
template <class T>
std::pair<nb::bytes, T*> new_bytes(std::size_t count) {
    PyObject* bytes = PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(count * sizeof(T)));
    if (!bytes) throw nb::python_error();
    return {nb::steal<nb::bytes>(bytes), reinterpret_cast<T*>(PyBytes_AsString(bytes))};
}

// As rows of two int32.
inline nb::bytes to_bytes(const Cells& cells) { return nb::bytes(cells.data(), cells.size() * sizeof(Cell)); }

// What Python's `Planner` holds.
Planner& planner_of(nb::handle planner);
inline const Grid& grid_of(nb::handle planner) { return planner_of(planner).grid(); }

inline const Grid& grid_in(const World& world, const Grid& grid) {
    require(grid.rows == world.blank().rows && grid.cols == world.blank().cols, "the world has another shape");
    return grid;
}

void bind_agents(nb::module_& module);
void bind_arrays(nb::module_& module);
void bind_planner(nb::module_& module);
void bind_puzzle(nb::module_& module);
void bind_sight(nb::module_& module);
void bind_world(nb::module_& module);

}  // namespace mazewalk
