// A world, and a flow field in one.
#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include "bindings/routes.hpp"
#include "bindings/unlocked.hpp"
#include "search/mend_flow.hpp"

namespace mazewalk {
namespace {

// The offsets from an even and an odd line, and then the other fields of a Step.
using GivenStep = std::tuple<std::array<Place, 2>, double, std::uint32_t, std::uint32_t, std::uint32_t>;
using GivenLink = std::tuple<Pair, Pair, double>;

void add_step(World& world, const GivenStep& given) {
    const auto& [offsets, length, needs_all, needs_any, bars] = given;
    require(length > 0 && length < kInfinity, "a step's length is out of range");
    const auto axis = std::size_t(world.stagger_axis);
    require(axis ? offsets[0][axis] == offsets[1][axis] : offsets[0] == offsets[1], "a step cannot be walked back");
    for (std::size_t line = 0; line < 2; ++line) {
        for (Index by : offsets[line]) require(by > -kMostSteps && by < kMostSteps, "a step is too long");
        world.steps[line].push_back({offsets[line], length, needs_all, needs_any, bars});
    }
}

std::vector<Word> as_tiles(const Grid& grid, const Ends& cells) {
    std::vector<Word> tiles(std::size_t(grid.tile_count()));
    to_cell_set(grid, cells).each_tile([&](Cell corner, Word bits) {
        tiles[std::size_t(grid.tile_of(corner))] = bits;
    });
    return tiles;
}

// `forms()` is called only if the grid is not flat, since it takes a millisecond.
World make_world(Place shape, int axes, std::array<bool, 3> wraps, std::pair<int, int> stagger,
                 const std::vector<GivenStep>& steps, nb::callable forms, bool charges_mean, double link_length,
                 const std::vector<GivenLink>& links, const std::vector<Ends>& barred) {
    require(axes == 3 || (axes == 2 && shape[0] == 1), "the axes do not fit the shape");
    require_shape(shape[0], shape[1]);
    require_shape(shape[0] * shape[1], shape[2]);
    const auto [axis, parity] = stagger;
    require(axis == 0 || ((axis == 1 || axis == 2) && shape[0] == 1 && !(wraps[axis] && shape[axis] % 2)),
            "the stagger does not fit");
    require(!steps.empty() && steps.size() <= kMostWorldSteps && barred.size() <= 32, "there are too many rules");
    require(link_length > 0 && link_length < kInfinity, "a link's length is out of range");
    World world;
    world.shape = shape, world.wraps = wraps, world.stagger_axis = axis, world.shifted_parity = parity;
    world.axes = axes, world.charges_mean = charges_mean, world.link_length = link_length;
    const Grid grid = world.blank();
    for (const GivenStep& step : steps) add_step(world, step);
    for (const auto& [from, to, cost] : links) {
        const Cells ends = to_cells(grid, Pairs{from, to});
        require(!(cost < 0) && (world.links.empty() || !(ends[0] < world.links.back().from)), "a link is out of order");
        world.links.push_back({ends[0], ends[1], cost});
    }
    for (const Ends& cells : barred) world.barred.push_back(as_tiles(grid, cells));
    world.complete([&] { return nb::cast<std::vector<Point>>(forms()); });
    return world;
}

bool advance(const Flow& flow, Matrix<const std::int64_t> places, Matrix<std::int64_t> out) {
    const auto count = Index(places.shape(0));
    const int axes = flow.world().axes;
    return flow.advance(data_of(places, count, axes), count, axes, data_of(out, count, axes));
}

nb::object route(const Flow& flow, Pair start, double cost, nb::handle make, nb::handle listener) {
    const Cell from = to_cells(flow.world().blank(), Pairs{start})[0];
    return route_of(unlocked(listener, [&](Watch& watch) { return flow.path(from, watch); }), cost, &flow.world(),
                    make);
}

void spread_marks(const Flow& flow, Matrix<std::int32_t> marks, nb::handle listener) {
    std::int32_t* data = data_of(marks, flow.world().blank().rows, flow.world().blank().cols);
    unlocked(listener, [&](Watch& watch) { flow.spread_marks(data, watch); });
}

// `totals` holds the field's costs on the terrain `before`. `world` is the flow's own, which the result keeps alive.
std::optional<Flow> mended(const Flow& flow, const World& world, nb::handle before, nb::handle after, double limit,
                           Matrix<double> totals, nb::handle listener) {
    require(&world == &flow.world(), "the flow is of another world");
    const Grid &earlier = grid_in(world, grid_of(before)), &grid = grid_in(world, grid_of(after));
    double* const data = data_of(totals, grid.rows, grid.cols);
    return unlocked(listener, [&](Watch& watch) {
        std::optional<Flow> copy(flow);
        if (!mend_flow(earlier, grid, limit, data, *copy, watch)) copy.reset();
        return copy;
    });
}

}  // namespace

void bind_world(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    nb::class_<World>(module, "World")
        .def(nb::new_(&make_world), "shape"_a, "axes"_a, "wraps"_a, "stagger"_a, "steps"_a, "forms"_a, "charges_mean"_a,
             "link_length"_a, "links"_a, "barred"_a);
    nb::class_<Flow>(module, "Flow")
        .def("advance", &advance, "places"_a.noconvert(), "out"_a.noconvert())
        .def("mended", &mended, "world"_a, "before"_a, "after"_a, "limit"_a, "totals"_a.noconvert(), listener,
             nb::keep_alive<0, 2>())
        .def("route", &route, "start"_a, "cost"_a, "make"_a, listener)
        .def("spread_marks", &spread_marks, "marks"_a.noconvert(), listener);
}

}  // namespace mazewalk
