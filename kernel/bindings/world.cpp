// The searches in a world. Each takes the searcher that holds the walls and the costs, folded.
#include "bindings/world.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include "bindings/unlocked.hpp"
#include "worlds/breach.hpp"
#include "worlds/plan.hpp"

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

World make_world(Place shape, std::array<bool, 3> wraps, std::pair<int, int> stagger,
                 const std::vector<GivenStep>& steps, std::vector<Point> forms, bool charges_mean, double link_length,
                 const std::vector<GivenLink>& links, const std::vector<Ends>& barred) {
    require_shape(shape[0], shape[1]);
    require_shape(shape[0] * shape[1], shape[2]);
    const auto [axis, parity] = stagger;
    require(axis == 0 || ((axis == 1 || axis == 2) && shape[0] == 1 && !(wraps[axis] && shape[axis] % 2)),
            "the stagger does not fit");
    require(!steps.empty() && steps.size() <= kMostWorldSteps && barred.size() <= 32, "there are too many rules");
    require(link_length > 0 && link_length < kInfinity, "a link's length is out of range");
    World world;
    world.shape = shape, world.wraps = wraps, world.stagger_axis = axis, world.shifted_parity = parity;
    world.forms = std::move(forms), world.charges_mean = charges_mean, world.link_length = link_length;
    const Grid grid = world.blank();
    for (const GivenStep& step : steps) add_step(world, step);
    for (const auto& [from, to, cost] : links) {
        const Cells ends = to_cells(grid, Pairs{from, to});
        require(!(cost < 0) && (world.links.empty() || !(ends[0] < world.links.back().from)), "a link is out of order");
        world.links.push_back({ends[0], ends[1], cost});
    }
    for (const Ends& cells : barred) world.barred.push_back(as_tiles(grid, cells));
    world.complete();
    return world;
}

const World& facing(const World& world, bool backwards) { return backwards ? *world.reversed : world; }

// For each start and its goal: None, or the path's cells, its cost and its moves.
nb::list paths(const World& world, nb::handle searcher, const std::vector<std::pair<Ends, Ends>>& pairs, int axes,
               nb::handle listener) {
    const Grid& grid = grid_in(world, searcher);
    std::vector<std::pair<Cells, CellSet>> queries;
    for (const auto& [starts, goals] : pairs)
        queries.emplace_back(to_open_cells(grid, starts), to_cell_set(grid, goals));
    std::vector<std::optional<WorldPath>> found;
    unlocked(listener, [&](Watch& watch) {
        for (const auto& [starts, goals] : queries) found.push_back(world_path(grid, world, starts, goals, watch));
    });
    nb::list answers;
    for (const auto& path : found) {
        if (!path)
            answers.append(nb::none());
        else
            answers.append(nb::make_tuple(unfolded(world, path->cells, axes), world.cost_of(*path, grid),
                                          nb::bytes(path->moves.data(), path->moves.size())));
    }
    return answers;
}

void step_map(const World& world, nb::handle searcher, const Ends& starts, std::optional<Index> limit,
              Matrix<std::int32_t> out, nb::handle listener, bool backwards) {
    const Grid& grid = grid_in(world, searcher);
    const Cells from = to_open_cells(grid, starts);
    std::int32_t* steps = data_of(out, grid.rows, grid.cols);
    unlocked(listener, [&](Watch& watch) {
        world_steps(grid, facing(world, backwards), from, limit.value_or(kNoLimit), steps, watch);
    });
}

void cost_map(const World& world, nb::handle searcher, const Ends& starts, double limit, Matrix<double> out,
              nb::handle listener) {
    const Grid& grid = grid_in(world, searcher);
    const Cells from = to_open_cells(grid, starts);
    double* totals = data_of(out, grid.rows, grid.cols);
    unlocked(listener, [&](Watch& watch) { world_costs(grid, world, from, limit, totals, watch); });
}

// As float64; or None, if it has given up after `most` cells.
nb::object costs_at(const World& world, nb::handle searcher, const Ends& starts, const Pairs& targets, bool backwards,
                    std::optional<Index> most, nb::handle listener) {
    const Grid& grid = grid_in(world, searcher);
    const Cells from = to_open_cells(grid, starts), to = to_open_cells(grid, targets);
    const auto costs = new_bytes<double>(to.size());
    const bool is_done = unlocked(listener, [&](Watch& watch) {
        return world_costs_at(grid, facing(world, backwards), from, to, most.value_or(kNoLimit), costs.second, watch);
    });
    return is_done ? nb::object(costs.first) : nb::none();
}

nb::bytes region(const World& world, nb::handle searcher, const Ends& starts, nb::handle listener) {
    const Grid& grid = grid_in(world, searcher);
    const Cells from = to_open_cells(grid, starts);
    const auto tiles = unlocked(listener, [&](Watch& watch) { return world_region(grid, world, from, watch); });
    return nb::bytes(tiles.data(), tiles.size() * sizeof(Word));
}

nb::bytes breach(const World& world, nb::handle searcher, const Ends& starts, const Ends& goals, nb::handle listener) {
    const Grid& grid = grid_in(world, searcher);
    const Cells from = to_open_cells(grid, starts);
    const CellSet to = to_cell_set(grid, goals);
    return to_bytes(unlocked(listener, [&](Watch& watch) { return walls_to_remove({grid, world}, from, to, watch); }));
}

}  // namespace

const Grid& grid_in(const World& world, nb::handle searcher) {
    const Grid& grid = grid_of(searcher);
    require(grid.rows == world.blank().rows && grid.cols == world.blank().cols, "the world has another shape");
    return grid;
}

nb::bytes unfolded(const World& world, const Cells& cells, int axes) {
    if (axes == 2) return to_bytes(cells);
    auto bytes = new_bytes<std::int32_t>(3 * cells.size());
    for (Cell cell : cells) {
        for (Index at : world.place(cell)) *bytes.second++ = std::int32_t(at);
    }
    return bytes.first;
}

void bind_world(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    nb::class_<World>(module, "World")
        .def(nb::new_(&make_world), "shape"_a, "wraps"_a, "stagger"_a, "steps"_a, "forms"_a, "charges_mean"_a,
             "link_length"_a, "links"_a, "barred"_a)
        .def("paths", &paths, "searcher"_a, "pairs"_a, "axes"_a, listener)
        .def("step_map", &step_map, "searcher"_a, "starts"_a, "limit"_a.none(), "out"_a.noconvert(), listener,
             "backwards"_a = false)
        .def("cost_map", &cost_map, "searcher"_a, "starts"_a, "limit"_a, "out"_a.noconvert(), listener)
        .def("costs_at", &costs_at, "searcher"_a, "starts"_a, "targets"_a, "backwards"_a, "most"_a.none(), listener)
        .def("region", &region, "searcher"_a, "starts"_a, listener)
        .def("breach", &breach, "searcher"_a, "starts"_a, "goals"_a, listener);
}

}  // namespace mazewalk
