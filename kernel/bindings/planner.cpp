// The searches on one terrain, which share its prepared tables.
#include "bindings/routes.hpp"
#include "bindings/unlocked.hpp"

namespace mazewalk {
namespace {

// A planner, with the memory that its grid points into.
class Terrain {
public:
    // `earlier` is null, or a terrain that this one is a changed copy of.
    Terrain(nb::bytes tiles, Index rows, Index cols, Costs costs, const Terrain* earlier)
        : tiles_(std::move(tiles)), costs_(std::move(costs)), planner_(checked_grid(rows, cols, earlier)) {
        if (earlier) unlocked(nb::none(), [&](Watch&) { planner_.inherit_tables(earlier->planner_); });
    }

    const Grid& grid() const { return planner_.grid(); }
    Planner* operator->() { return &planner_; }

private:
    Grid checked_grid(Index rows, Index cols, const Terrain* earlier) {
        Grid checked = to_grid(tiles_, rows, cols);
        require(!earlier || (earlier->grid().rows == rows && earlier->grid().cols == cols), "the shape has changed");
        if (!costs_) return checked;
        checked.costs = data_of(*costs_, rows, cols);
        if (earlier && earlier->grid().costs == checked.costs) {
            small_costs_ = earlier->small_costs_;
            Grid known = earlier->grid();
            known.tiles = checked.tiles;
            return known;
        }
        const auto measure = [&](Watch&) { return (small_costs_ = as_bytes(checked)) || measure_costs(checked); };
        require(unlocked(nb::none(), measure), "a cost is negative or NaN");
        return checked;
    }

    const nb::bytes tiles_;
    const Costs costs_;
    std::shared_ptr<const std::uint8_t[]> small_costs_;
    Planner planner_;
};

// Only the sizes in the block are checked. It must come from `make_index`, for an equal world and terrain.
struct OpenIndex {
    OpenIndex(const Terrain& terrain, const World& world, int kind, nb::bytes bytes)
        : block(std::move(bytes)),
          index(flat_rules(terrain, world), IndexKind(kind), {block.c_str(), Index(block.size())}) {}

    static Rules flat_rules(const Terrain& terrain, const World& world) {
        require(world.tariff.has_value(), "this world has no index");
        return {grid_in(world, terrain.grid()), world};
    }

    const nb::bytes block;
    const PathIndex index;
};

const PathIndex* index_for(const Terrain& terrain, const OpenIndex* open) {
    require(!open || open->index.rules.grid.tiles == terrain.grid().tiles, "the index is for another terrain");
    return open ? &open->index : nullptr;
}

Cells open_ends(const Terrain& terrain, const World& world, const Ends& ends) {
    return to_open_cells(grid_in(world, terrain.grid()), ends);
}

nb::object path(Terrain& terrain, const World& world, const Ends& starts, const Ends& goals, bool fewest_turns,
                const OpenIndex* open, nb::handle make, nb::handle listener) {
    const Cells from = open_ends(terrain, world, starts);
    const CellSet to = to_cell_set(terrain.grid(), goals);
    require(to.all_open_in(terrain.grid()), "an end is on a wall");
    const PathIndex* index = index_for(terrain, open);
    const auto search = [&](Watch& watch) {
        return Answer(fewest_turns ? terrain->path_with_fewest_turns(world, from, to, watch)
                                   : terrain->path(world, from, to, index, watch),
                      terrain.grid(), world);
    };
    return unlocked(listener, search).route(world, make);
}

nb::list paths(Terrain& terrain, const World& world, const Ends& starts, const Ends& goals, const OpenIndex* open,
               nb::handle make, nb::handle listener) {
    const Cells from = open_ends(terrain, world, starts), to = open_ends(terrain, world, goals);
    require(from.size() == to.size(), "there must be as many goals as starts");
    const PathIndex* index = index_for(terrain, open);
    std::vector<Answer> answers;
    unlocked(listener, [&](Watch& watch) {
        for (std::size_t at = 0; at < from.size(); ++at) {
            answers.emplace_back(terrain->path(world, {from[at]}, CellSet(to[at]), index, watch), terrain.grid(),
                                 world);
        }
    });
    return routes_of(answers, world, make);
}

void step_map(Terrain& terrain, const World& world, const Ends& starts, std::optional<Index> limit,
              Matrix<std::int32_t> out, nb::handle listener) {
    const Cells from = open_ends(terrain, world, starts);
    const Index most = std::min(limit.value_or(kNoLimit), kNoLimit);
    require(most >= 0, "the limit is negative");
    std::int32_t* steps = data_of(out, terrain.grid().rows, terrain.grid().cols);
    unlocked(listener, [&](Watch& watch) { terrain->step_map(world, from, most, steps, watch); });
}

// With `backwards`, the costs are those to the ends, and with `needs_flow` it returns the flow that leads there.
std::optional<Flow> cost_map(Terrain& terrain, const World& world, const Ends& ends, double limit, bool backwards,
                             bool needs_flow, Matrix<double> out, nb::handle listener) {
    const Cells from = open_ends(terrain, world, ends);
    require(limit >= 0, "the limit is negative");
    double* totals = data_of(out, terrain.grid().rows, terrain.grid().cols);
    return unlocked(listener, [&](Watch& watch) {
        std::optional<Flow> flow;
        terrain->cost_map(backwards ? *world.reversed : world, from, limit, totals,
                          backwards && needs_flow ? &flow.emplace(world) : nullptr, watch);
        return flow;
    });
}

// As float64.
nb::bytes costs_at(Terrain& terrain, const World& world, const Ends& ends, const Ends& targets, bool backwards,
                   nb::handle listener) {
    const Cells from = open_ends(terrain, world, ends), to = open_ends(terrain, world, targets);
    const auto costs = new_bytes<double>(to.size());
    unlocked(listener, [&](Watch& watch) {
        terrain->costs_at(backwards ? *world.reversed : world, from, to, costs.second, watch);
    });
    return costs.first;
}

nb::tuple region(Terrain& terrain, const World& world, const Ends& starts, nb::handle listener) {
    const Cells from = open_ends(terrain, world, starts);
    const Region found = unlocked(listener, [&](Watch& watch) { return terrain->region(world, from, watch); });
    return nb::make_tuple(found.first_tile * 8, nb::bytes(found.tiles.data(), found.tiles.size() * 8), found.cells);
}

nb::bytes walls_to_remove(Terrain& terrain, const World& world, const Ends& starts, const Ends& goals, bool keeps_posts,
                          nb::handle listener) {
    const Cells from = open_ends(terrain, world, starts);
    const CellSet to = to_cell_set(terrain.grid(), goals);
    return to_bytes(unlocked(
        listener, [&](Watch& watch) { return terrain->walls_to_remove(world, from, to, keeps_posts, watch); }));
}

// Its kind and its block; or None, where no index would help. Tests skip the trial, which few small grids pass.
nb::object make_index(Terrain& terrain, const World& world, bool needs_trial, nb::handle listener) {
    const Rules rules(grid_in(world, terrain.grid()), world);
    const auto choice = unlocked(listener, [&](Watch& watch) { return terrain->choose_index(world, watch); });
    const IndexKind kind = choice.first;
    if (kind == IndexKind::kNone) return nb::none();
    const Index size = kind == IndexKind::kLandmarks ? Landmarks::bytes_for(rules.grid) : Index(choice.second.size());
    const auto block = new_bytes<char>(std::size_t(size));
    const bool pays = unlocked(listener, [&](Watch& watch) {
        std::copy(choice.second.begin(), choice.second.end(), block.second);
        if (kind == IndexKind::kLandmarks) Landmarks::make(rules.grid, *rules.tariff, block.second, watch);
        return !needs_trial || terrain->pays(world, PathIndex(rules, kind, {block.second, size}), watch);
    });
    return pays ? nb::make_tuple(int(kind), block.first) : nb::object(nb::none());
}

}  // namespace

Planner& planner_of(nb::handle planner) { return *nb::cast<Terrain&>(planner).operator->(); }

void bind_planner(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none(), index = "index"_a.none();
    nb::class_<Terrain>(module, "Planner")
        .def(nb::init<nb::bytes, Index, Index, Costs, const Terrain*>(), "tiles"_a, "rows"_a, "cols"_a,
             "costs"_a.noconvert().none(), "earlier"_a.none() = nb::none())
        .def("path", &path, "world"_a, "starts"_a, "goals"_a, "fewest_turns"_a, index, "make"_a, listener)
        .def("paths", &paths, "world"_a, "starts"_a, "goals"_a, index, "make"_a, listener)
        .def("step_map", &step_map, "world"_a, "starts"_a, "limit"_a.none(), "out"_a.noconvert(), listener)
        .def("cost_map", &cost_map, "world"_a, "ends"_a, "limit"_a, "backwards"_a, "needs_flow"_a, "out"_a.noconvert(),
             listener, nb::keep_alive<0, 2>())
        .def("costs_at", &costs_at, "world"_a, "ends"_a, "targets"_a, "backwards"_a, listener)
        .def("region", &region, "world"_a, "starts"_a, listener)
        .def("walls_to_remove", &walls_to_remove, "world"_a, "starts"_a, "goals"_a, "keeps_posts"_a, listener)
        .def("make_index", &make_index, "world"_a, "needs_trial"_a, listener);
    nb::class_<OpenIndex>(module, "OpenIndex")
        .def(nb::init<const Terrain&, const World&, int, nb::bytes>(), "planner"_a, "world"_a, "kind"_a, "block"_a,
             nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>());
}

}  // namespace mazewalk
