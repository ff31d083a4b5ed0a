// A flow field, which keeps its world alive.
#include "bindings/unlocked.hpp"
#include "bindings/world.hpp"
#include "flow_plan.hpp"

namespace mazewalk {
namespace {

Flow flow_to(const World& world, nb::handle searcher, const Ends& goals, double limit, Matrix<double> out,
             nb::handle listener) {
    const Grid& grid = grid_in(world, searcher);
    const Cells to = to_open_cells(grid, goals);
    require(limit >= 0, "the limit is negative");
    double* totals = data_of(out, grid.rows, grid.cols);
    Solver& solver = solver_of(searcher);
    return unlocked(listener, [&](Watch& watch) { return make_flow(solver, world, to, limit, totals, watch); });
}

bool advance(const Flow& flow, Matrix<const std::int64_t> places, Matrix<std::int64_t> out) {
    const auto count = Index(places.shape(0)), axes = Index(places.shape(1));
    require(axes == 2 || axes == 3, "a cell has two or three indices");
    return flow.advance(data_of(places, count, axes), count, int(axes), data_of(out, count, axes));
}

// Its cells and its moves.
nb::tuple path(const Flow& flow, Pair start, int axes, nb::handle listener) {
    const Cell from = to_cells(flow.world().blank(), Pairs{start})[0];
    const WorldPath found = unlocked(listener, [&](Watch& watch) { return flow.path(from, watch); });
    return nb::make_tuple(unfolded(flow.world(), found.cells, axes), nb::bytes(found.moves.data(), found.moves.size()));
}

void spread_marks(const Flow& flow, Matrix<std::int32_t> marks, nb::handle listener) {
    std::int32_t* data = data_of(marks, flow.world().blank().rows, flow.world().blank().cols);
    unlocked(listener, [&](Watch& watch) { flow.spread_marks(data, watch); });
}

}  // namespace

void bind_flow(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    nb::class_<Flow>(module, "Flow")
        .def("advance", &advance, "places"_a.noconvert(), "out"_a.noconvert())
        .def("path", &path, "start"_a, "axes"_a, listener)
        .def("spread_marks", &spread_marks, "marks"_a.noconvert(), listener);
    module.def("flow", &flow_to, "world"_a, "searcher"_a, "goals"_a, "limit"_a, "out"_a.noconvert(), listener,
               nb::keep_alive<0, 1>());
}

}  // namespace mazewalk
