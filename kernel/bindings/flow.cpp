// A flow field, which keeps alive the world, the searcher and the arrays that it reads.
#include "worlds/flow.hpp"

#include "bindings/unlocked.hpp"
#include "bindings/world.hpp"

namespace mazewalk {
namespace {

Flow make_flow(const World& world, nb::handle searcher, Matrix<const double> totals,
               std::optional<Matrix<const std::int32_t>> codes) {
    const Grid& grid = grid_in(world, searcher);
    return {grid, world, data_of(totals, grid.rows, grid.cols),
            codes ? data_of(*codes, grid.rows, grid.cols) : nullptr};
}

// Rows of two or three indices, in place. False, with nothing changed, if one is outside the grid.
bool advance(const Flow& flow, Matrix<std::int64_t> places) {
    const std::size_t axes = places.shape(1);
    require(axes == 2 || axes == 3, "a cell has two or three indices");
    std::int64_t* const first = data_of(places, Index(places.shape(0)), Index(axes));
    const Place& shape = flow.world.shape;
    Cells cells(places.shape(0));
    const std::int64_t* given = first;
    for (Cell& cell : cells) {
        const Place at{axes == 3 ? given[0] : 0, given[axes - 2], given[axes - 1]};
        if (Word(at[0]) >= Word(shape[0]) || Word(at[1]) >= Word(shape[1]) || Word(at[2]) >= Word(shape[2]))
            return false;
        cell = flow.world.cell(at), given += axes;
    }
    flow.advance(cells);
    std::int64_t* moved = first;
    for (Cell cell : cells) {
        const Place at = flow.world.place(cell);
        if (axes == 3) *moved++ = at[0];
        *moved++ = at[1], *moved++ = at[2];
    }
    return true;
}

// Its cells and its moves.
nb::tuple path(const Flow& flow, Pair start, int axes, nb::handle listener) {
    const Cell from = to_cells(flow.grid, Pairs{start})[0];
    const WorldPath found = unlocked(listener, [&](Watch& watch) { return flow.path(from, watch); });
    return nb::make_tuple(unfolded(flow.world, found.cells, axes), nb::bytes(found.moves.data(), found.moves.size()));
}

void spread_marks(const Flow& flow, Matrix<std::int32_t> marks, nb::handle listener) {
    std::int32_t* data = data_of(marks, flow.grid.rows, flow.grid.cols);
    unlocked(listener, [&](Watch& watch) { flow.spread_marks(data, watch); });
}

}  // namespace

void bind_flow(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    nb::class_<Flow>(module, "Flow")
        .def("advance", &advance, "places"_a.noconvert())
        .def("path", &path, "start"_a, "axes"_a, listener)
        .def("spread_marks", &spread_marks, "marks"_a.noconvert(), listener);
    module.def("flow", &make_flow, "world"_a, "searcher"_a, "totals"_a.noconvert(), "codes"_a.noconvert().none(),
               nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>(), nb::keep_alive<0, 3>(), nb::keep_alive<0, 4>());
}

}  // namespace mazewalk
