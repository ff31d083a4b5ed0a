// A puzzle, and its queries on any terrain of its shape.
#include <nanobind/stl/tuple.h>

#include "bindings/routes.hpp"
#include "bindings/unlocked.hpp"
#include "plan_puzzle.hpp"

namespace mazewalk {
namespace {

using Named = std::vector<std::pair<int, Ends>>;  // by the key's bit
using GivenBound = std::tuple<Matrix<const double>, Matrix<const Keys>, Matrix<const Keys>, Matrix<const double>,
                              Keys>;  // as in KeyBound

KeyCells key_cells(const Grid& grid, const Named& given, int bits) {
    std::vector<std::pair<Keys, CellSet>> sets;
    for (const auto& [bit, cells] : given) {
        require(bit >= 0 && bit < bits, "there are too many keys");
        sets.emplace_back(Keys{1} << bit, to_cell_set(grid, cells));
    }
    return {grid, std::move(sets)};
}

// It keeps its world alive.
class OpenPuzzle {
public:
    OpenPuzzle(const World& world, const Named& keys, const Named& doors, bool collects, Costs heights, double climb,
               double drop, double turn_cost, int heading, Index least_run, std::optional<Index> most_run, bool slides,
               Index breaks, Index most_states)
        : world_(world), heights_(std::move(heights)) {
        const Grid grid = world.blank();
        const std::size_t steps = world.steps[0].size();
        require(!(turn_cost || least_run || slides) || (steps == 4 || steps == 8), "these moves have no headings");
        require(turn_cost >= 0 && turn_cost < kInfinity && heading >= 0 && heading <= Puzzle::kNoHeading,
                "a turn is out of range");
        require(least_run >= 0 && breaks >= 0 && most_states > 0 && most_states < 1 << 30, "a count is out of range");
        puzzle_ = {key_cells(grid, keys, Puzzle::kMostKeys),
                   key_cells(grid, doors, Puzzle::kMostKeys + 1),
                   collects,
                   heights_ ? data_of(*heights_, grid.rows, grid.cols) : nullptr,
                   climb,
                   drop,
                   turn_cost,
                   heading,
                   least_run,
                   most_run.value_or(kNoLimit),
                   slides,
                   std::min(breaks, most_states),
                   most_states};
    }

    nb::object path(nb::handle planner, const Ends& starts, const Ends& goals, const std::optional<GivenBound>& given,
                    nb::handle make, nb::handle listener) const {
        const CellSet to = to_cell_set(world_.blank(), goals);
        const std::optional<KeyBound> bound = given ? std::optional(checked(*given)) : std::nullopt;
        const auto found = ask(planner, starts, listener,
                               [&](const PuzzleQuery& query) { return query.path(to, bound ? &*bound : nullptr); });
        return found ? route_of(found->first, found->second, &world_, make) : nb::none();
    }

    void cost_map(nb::handle planner, const Ends& starts, double limit, Matrix<double> out, nb::handle listener) const {
        double* totals = data_of(out, world_.blank().rows, world_.blank().cols);
        ask(planner, starts, listener, [&](const PuzzleQuery& query) { query.cost_map(limit, totals); });
    }

    void costs_through(nb::handle planner, const Ends& starts, const Ends& goals, Matrix<double> out,
                       nb::handle listener) const {
        const CellSet to = to_cell_set(world_.blank(), goals);
        double* totals = data_of(out, world_.blank().rows, world_.blank().cols);
        ask(planner, starts, listener, [&](const PuzzleQuery& query) { query.costs_through(to, totals); });
    }

private:
    template <class Work>
    std::invoke_result_t<Work, PuzzleQuery> ask(nb::handle planner, const Ends& starts, nb::handle listener,
                                                Work work) const {
        const Grid& grid = grid_in(world_, grid_of(planner));
        const Cells from = to_open_cells(grid, starts);
        return unlocked(listener, [&](Watch& watch) { return work(PuzzleQuery{grid, world_, puzzle_, from, watch}); });
    }

    KeyBound checked(const GivenBound& given) const {
        const auto& [widths, beyond, before, to_goal, needed] = given;
        const Index cells = world_.blank().cell_count(), branches = Index(widths.size());
        require(needed >> Puzzle::kMostKeys == 0, "there are too many keys");
        return {data_of(widths, 1, branches),
                data_of(beyond, cells, branches),
                data_of(before, 1, Puzzle::kMostKeys),
                data_of(to_goal, 1, Puzzle::kMostKeys + cells),
                branches,
                needed};
    }

    const World& world_;
    const Costs heights_;
    Puzzle puzzle_;
};

}  // namespace

void bind_puzzle(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    nb::class_<OpenPuzzle>(module, "Puzzle")
        .def(nb::init<const World&, const Named&, const Named&, bool, Costs, double, double, double, int, Index,
                      std::optional<Index>, bool, Index, Index>(),
             "world"_a, "keys"_a, "doors"_a, "collects"_a, "heights"_a.noconvert().none(), "climb"_a, "drop"_a,
             "turn_cost"_a, "heading"_a, "least_run"_a, "most_run"_a.none(), "slides"_a, "breaks"_a, "most_states"_a,
             nb::keep_alive<1, 2>())
        .def("path", &OpenPuzzle::path, "planner"_a, "starts"_a, "goals"_a, "bound"_a.none(), "make"_a, listener)
        .def("cost_map", &OpenPuzzle::cost_map, "planner"_a, "starts"_a, "limit"_a, "out"_a.noconvert(), listener)
        .def("costs_through", &OpenPuzzle::costs_through, "planner"_a, "starts"_a, "goals"_a, "out"_a.noconvert(),
             listener);
}

}  // namespace mazewalk
