// The Python face of the kernel. Python has checked the arguments and explained any fault; they are
// checked again here only so that no call can crash.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "breach.hpp"
#include "carve.hpp"
#include "cpu.hpp"
#include "flood.hpp"
#include "pack.hpp"
#include "queue.hpp"
#include "solver.hpp"
#include "straight.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace mazewalk {
namespace {

template <class T>
using Matrix = nb::ndarray<T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using Pairs = std::vector<std::pair<std::int32_t, std::int32_t>>;
using RulePair = std::pair<double, int>;

constexpr Index kLongestSide = kMostSteps - 1024;

void require(bool condition, const char* fault) {
    if (!condition) throw std::invalid_argument(fault);
}

void require_shape(Index rows, Index cols) {
    require(rows > 0 && cols > 0 && rows <= kLongestSide && cols <= kLongestSide, "the shape is out of range");
}

template <class T>
T* data_of(const Matrix<T>& array, Index rows, Index cols) {
    require(array.is_valid() && Index(array.shape(0)) == rows && Index(array.shape(1)) == cols,
            "an array has the wrong shape");
    require(reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) == 0, "an array is not aligned");
    return array.data();
}

Rules to_rules(RulePair pair) {
    require(pair.first == 0 || (pair.first >= 1 && pair.first <= 2), "the diagonal cost is out of range");
    require(pair.second >= 0 && pair.second <= 2, "the corner rule is out of range");
    return {pair.first, pair.second};
}

// Bytes to be filled in. NumPy reads them without a copy, and read-only.
template <class T>
std::pair<nb::bytes, T*> new_bytes(std::size_t count) {
    PyObject* bytes = PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(count * sizeof(T)));
    if (!bytes) throw nb::python_error();
    return {nb::steal<nb::bytes>(bytes), reinterpret_cast<T*>(PyBytes_AsString(bytes))};
}

// Runs `work(watch)` without the interpreter's lock. The watch raises Ctrl-C and calls `listener`.
template <class Work>
auto unlocked(nb::handle listener, Work work) {
    const auto report = [](void* context, Index cells) {
        const nb::gil_scoped_acquire lock;
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        const nb::handle callback(static_cast<PyObject*>(context));
        if (!callback.is_none()) callback(cells);
    };
    Watch watch(report, listener.ptr());
    const nb::gil_scoped_release unlock;
    return work(watch);
}

nb::bytes pack_walls(Matrix<const std::uint8_t> walls) {
    const auto rows = Index(walls.shape(0)), cols = Index(walls.shape(1));
    require_shape(rows, cols);
    const auto tiles = new_bytes<Word>(std::size_t(tiles_across(rows) * tiles_across(cols)));
    unlocked(nb::none(), [&](Watch&) { pack(walls.data(), rows, cols, tiles.second); });
    return tiles.first;
}

nb::object array_path(Matrix<const std::uint8_t> walls, Pairs::value_type start, Pairs::value_type goal,
                      nb::handle listener) {
    const auto rows = Index(walls.shape(0)), cols = Index(walls.shape(1));
    require_shape(rows, cols);
    const auto is_open = [cols, data = walls.data()](Cell cell) { return data[cell.row * cols + cell.col] == 0; };
    for (const auto& [row, col] : {start, goal}) {
        require(row >= 0 && row < rows && col >= 0 && col < cols && is_open({row, col}), "an end is not an open cell");
    }
    const Cell from{start.first, start.second}, to{goal.first, goal.second};
    const std::optional<Path> path = unlocked(listener, [&](Watch& watch) -> std::optional<Path> {
        // Packing reads the whole array, and across open ground only the path's own cells need reading.
        if (Path straight{to, {}}; walk_straight(is_open, from, straight)) return straight;
        const std::unique_ptr<Word[]> tiles(new Word[tiles_across(rows) * tiles_across(cols)]);
        pack(walls.data(), rows, cols, tiles.get());
        Solver solver({tiles.get(), std::int32_t(rows), std::int32_t(cols), tiles_across(cols)});
        return solver.path({from}, {to}, {0, 2}, false, watch);
    });
    if (!path) return nb::none();
    const auto cells = new_bytes<Cell>(path->cell_count());
    path->unfold(cells.second);
    return cells.first;
}

void carve_walls(Matrix<std::uint8_t> walls, nb::bytes dice, nb::handle listener) {
    const auto rows = Index(walls.shape(0) / 2), cols = Index(walls.shape(1) / 2);
    require_shape(rows, cols);
    require(Index(dice.size()) == rows * cols, "there must be one die for each room");
    std::uint8_t* cells = data_of(walls, 2 * rows + 1, 2 * cols + 1);
    const auto* rolls = static_cast<const std::uint8_t*>(dice.data());
    unlocked(listener, [&](Watch& watch) { carve(cells, std::int32_t(rows), std::int32_t(cols), rolls, watch); });
}

class Searcher {
public:
    using Costs = std::optional<Matrix<const double>>;

    Searcher(nb::bytes tiles, Index rows, Index cols, Costs costs)
        : tiles_(std::move(tiles)), costs_(std::move(costs)), solver_(checked_grid(rows, cols)) {}

    nb::object path(const Pairs& starts, const Pairs& goals, RulePair pair, bool straightest, nb::handle listener) {
        const Cells from = open_cells(starts), to = open_cells(goals);
        const Rules rules = to_rules(pair);
        const auto search = [&](Watch& watch) { return solver_.path(from, to, rules, straightest, watch); };
        return to_python(unlocked(listener, search), rules);
    }

    // All the paths' cells end to end, the number of cells in each (0 for no path), and their costs.
    nb::tuple paths(const Pairs& starts, const Pairs& goals, RulePair pair, nb::handle listener) {
        const Cells from = open_cells(starts), to = open_cells(goals);
        require(from.size() == to.size(), "there must be as many goals as starts");
        const Rules rules = to_rules(pair);
        std::vector<std::optional<Path>> found(from.size());
        std::vector<std::size_t> lengths(from.size());
        std::vector<double> costs(from.size());
        std::size_t total = 0;
        unlocked(listener, [&](Watch& watch) {
            for (std::size_t at = 0; at < from.size(); ++at) {
                found[at] = solver_.path({from[at]}, {to[at]}, rules, false, watch);
                if (found[at]) total += lengths[at] = found[at]->cell_count();
            }
        });
        auto cells = new_bytes<Cell>(total);
        unlocked(listener, [&](Watch&) {
            for (std::size_t at = 0; at < from.size(); cells.second += lengths[at++]) {
                if (!found[at]) continue;
                found[at]->unfold(cells.second);
                costs[at] = solver_.cost(*found[at], rules, cells.second);
            }
        });
        return nb::make_tuple(cells.first, lengths, costs);
    }

    void step_map(const Pairs& starts, RulePair pair, std::optional<Index> limit, Matrix<std::int32_t> out,
                  nb::handle listener) {
        const Cells from = open_cells(starts);
        const Index most = std::min(limit.value_or(kNoLimit), kNoLimit);
        require(most >= 0, "the limit is negative");
        std::int32_t* steps = data_of(out, grid().rows, grid().cols);
        unlocked(listener, [&](Watch& watch) { solver_.step_map(from, to_rules(pair), most, steps, watch); });
    }

    void cost_map(const Pairs& starts, RulePair pair, double limit, Matrix<double> out, nb::handle listener) {
        const Cells from = open_cells(starts);
        require(limit >= 0, "the limit is negative");
        double* totals = data_of(out, grid().rows, grid().cols);
        unlocked(listener, [&](Watch& watch) { solver_.cost_map(from, to_rules(pair), limit, totals, watch); });
    }

    nb::tuple region(const Pairs& starts, bool squeeze, nb::handle listener) {
        const Cells from = open_cells(starts);
        const Region found = unlocked(listener, [&](Watch& watch) { return flood(grid(), from, squeeze, watch); });
        return nb::make_tuple(found.first_tile * 8, nb::bytes(found.tiles.data(), found.tiles.size() * 8), found.cells);
    }

    Pairs breach(const Pairs& starts, const Pairs& goals, bool squeeze, bool keep_posts, nb::handle listener) {
        const Cells from = open_cells(starts), to = any_cells(goals);
        const auto search = [&](Watch& watch) { return walls_to_remove(grid(), from, to, squeeze, keep_posts, watch); };
        Pairs walls;
        for (Cell cell : unlocked(listener, search)) walls.emplace_back(cell.row, cell.col);
        return walls;
    }

private:
    const Grid& grid() const { return solver_.grid(); }

    Grid checked_grid(Index rows, Index cols) const {
        require_shape(rows, cols);
        Grid grid{static_cast<const Word*>(tiles_.data()), std::int32_t(rows), std::int32_t(cols), tiles_across(cols)};
        require(Index(tiles_.size()) == 8 * grid.tile_count(), "the tiles do not fit the shape");
        require(is_fenced(grid), "the tiles have open cells outside the shape");
        if (costs_) {
            grid.costs = data_of(*costs_, rows, cols);
            grid.least_cost = least_cost(grid);
        }
        return grid;
    }

    static double least_cost(const Grid& grid) {
        const nb::gil_scoped_release unlock;
        double least = std::numeric_limits<double>::max();
        bool positive = true;
        for (const double *cost = grid.costs, *end = cost + grid.cell_count(); cost != end; ++cost) {
            least = std::min(least, *cost);
            positive &= *cost > 0;
        }
        require(positive, "a cost is not positive");
        return least;
    }

    Cells any_cells(const Pairs& pairs) const {
        require(!pairs.empty(), "an end is missing");
        Cells cells;
        cells.reserve(pairs.size());
        for (const auto& [row, col] : pairs) {
            require(grid().contains({row, col}), "an end is outside the grid");
            cells.push_back({row, col});
        }
        return cells;
    }

    Cells open_cells(const Pairs& pairs) const {
        Cells cells = any_cells(pairs);
        for (Cell cell : cells) require(grid().is_open(cell), "an end is on a wall");
        return cells;
    }

    nb::object to_python(const std::optional<Path>& path, Rules rules) const {
        if (!path) return nb::none();
        const auto cells = new_bytes<Cell>(path->cell_count());
        path->unfold(cells.second);
        return nb::make_tuple(cells.first, solver_.cost(*path, rules, cells.second));
    }

    const nb::bytes tiles_;
    const Costs costs_;
    Solver solver_;
};

}  // namespace
}  // namespace mazewalk

NB_MODULE(_kernel, module) {
    using namespace mazewalk;
    // Threads that are still running when the interpreter exits may hold a Searcher.
    nb::set_leak_warnings(false);
    nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
        try {
            std::rethrow_exception(thrown);
        } catch (const std::bad_alloc&) {
            PyErr_SetString(PyExc_MemoryError,
                            "The search needs more memory than is free. Work on a part of the maze.");
        }
    });
    const auto listener = "listener"_a.none();
    module.def("pack", &pack_walls, "walls"_a.noconvert());
    module.def("array_path", &array_path, "walls"_a.noconvert(), "start"_a, "goal"_a, listener);
    module.def("carve", &carve_walls, "walls"_a.noconvert(), "dice"_a, listener);
    module.def("set_portable", [](bool portable) { portable_only = portable; });
    module.def("uses_vectors", &use_avx2);
    nb::class_<Searcher>(module, "Searcher")
        .def(nb::init<nb::bytes, Index, Index, Searcher::Costs>(), "tiles"_a, "rows"_a, "cols"_a,
             "costs"_a.noconvert().none())
        .def("path", &Searcher::path, "starts"_a, "goals"_a, "rules"_a, "straightest"_a, listener)
        .def("paths", &Searcher::paths, "starts"_a, "goals"_a, "rules"_a, listener)
        .def("step_map", &Searcher::step_map, "starts"_a, "rules"_a, "limit"_a.none(), "out"_a.noconvert(), listener)
        .def("cost_map", &Searcher::cost_map, "starts"_a, "rules"_a, "limit"_a, "out"_a.noconvert(), listener)
        .def("region", &Searcher::region, "starts"_a, "squeeze"_a, listener)
        .def("breach", &Searcher::breach, "starts"_a, "goals"_a, "squeeze"_a, "keep_posts"_a, listener);
}
