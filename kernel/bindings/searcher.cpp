// The searches on one terrain, which share its prepared tables.
#include "bindings/routes.hpp"
#include "plan.hpp"
#include "square/breach.hpp"
#include "square/flood.hpp"

namespace mazewalk {
namespace {

class Searcher {
public:
    using Costs = std::optional<Matrix<const double>>;

    // `earlier` is null, or the searcher of a terrain that this one is a changed copy of.
    Searcher(nb::bytes tiles, Index rows, Index cols, Costs costs, const Searcher* earlier)
        : tiles_(std::move(tiles)), costs_(std::move(costs)), solver_(checked_grid(rows, cols, earlier)) {
        if (earlier) unlocked(nb::none(), [&](Watch&) { solver_.inherit_tables(earlier->solver_); });
    }

    nb::object path(const Ends& starts, const Ends& goals, RulePair pair, bool straightest, nb::handle listener) {
        const Cells from = to_open_cells(grid(), starts);
        const CellSet to = to_cell_set(grid(), goals);
        require(to.all_open_in(grid()), "an end is on a wall");
        const Rules rules = to_rules(pair);
        const auto search = [&](Watch& watch) { return solver_.path(from, to, rules, straightest, watch); };
        const std::optional<Path> found = unlocked(listener, search);
        return found ? nb::make_tuple(unfolded(*found), cost_of(*found, grid(), Tariff::of(rules)))
                     : nb::object(nb::none());
    }

    nb::list paths(const Pairs& starts, const Pairs& goals, RulePair pair, nb::handle make, nb::handle listener) {
        const Rules rules = to_rules(pair);
        const auto search = [&](Cell start, Cell goal, Watch& watch) {
            return solver_.path({start}, CellSet(goal), rules, false, watch);
        };
        return routes_between(grid(), Tariff::of(rules), starts, goals, search, make, listener);
    }

    void step_map(const Ends& starts, RulePair pair, std::optional<Index> limit, Matrix<std::int32_t> out,
                  nb::handle listener) {
        const Cells from = to_open_cells(grid(), starts);
        const Index most = std::min(limit.value_or(kNoLimit), kNoLimit);
        require(most >= 0, "the limit is negative");
        std::int32_t* steps = data_of(out, grid().rows, grid().cols);
        unlocked(listener, [&](Watch& watch) { solver_.step_map(from, to_rules(pair), most, steps, watch); });
    }

    void cost_map(const Ends& starts, RulePair pair, double limit, Matrix<double> out, nb::handle listener) {
        const Cells from = to_open_cells(grid(), starts);
        require(limit >= 0, "the limit is negative");
        double* totals = data_of(out, grid().rows, grid().cols);
        unlocked(listener, [&](Watch& watch) { solver_.cost_map(from, to_rules(pair), limit, totals, watch); });
    }

    nb::tuple region(const Ends& starts, bool joins_corners, nb::handle listener) {
        const Cells from = to_open_cells(grid(), starts);
        const Region found =
            unlocked(listener, [&](Watch& watch) { return flood(grid(), from, joins_corners, watch); });
        return nb::make_tuple(found.first_tile * 8, nb::bytes(found.tiles.data(), found.tiles.size() * 8), found.cells);
    }

    nb::bytes breach(const Ends& starts, const Ends& goals, bool joins_corners, bool keep_posts, nb::handle listener) {
        const Cells from = to_open_cells(grid(), starts), to = to_cells(grid(), goals);
        const auto search = [&](Watch& watch) {
            return walls_to_remove(grid(), from, to, joins_corners, keep_posts, watch);
        };
        return to_bytes(unlocked(listener, search));
    }

    const Grid& grid() const { return solver_.grid(); }
    Solver& solver() { return solver_; }

private:
    Grid checked_grid(Index rows, Index cols, const Searcher* earlier) {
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
        require(unlocked(nb::none(), [&](Watch&) { return measure_costs(checked); }), "a cost is not positive");
        small_costs_ = unlocked(nb::none(), [&](Watch&) { return as_bytes(checked); });
        checked.small_costs = small_costs_.get();
        return checked;
    }

    const nb::bytes tiles_;
    const Costs costs_;
    std::shared_ptr<const std::uint8_t[]> small_costs_;
    Solver solver_;
};

}  // namespace

const Grid& grid_of(nb::handle searcher) { return nb::cast<const Searcher&>(searcher).grid(); }
Solver& solver_of(nb::handle searcher) { return nb::cast<Searcher&>(searcher).solver(); }

void bind_searcher(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    nb::class_<Searcher>(module, "Searcher")
        .def(nb::init<nb::bytes, Index, Index, Searcher::Costs, const Searcher*>(), "tiles"_a, "rows"_a, "cols"_a,
             "costs"_a.noconvert().none(), "earlier"_a.none() = nb::none())
        .def("path", &Searcher::path, "starts"_a, "goals"_a, "rules"_a, "straightest"_a, listener)
        .def("paths", &Searcher::paths, "starts"_a, "goals"_a, "rules"_a, "make"_a, listener)
        .def("step_map", &Searcher::step_map, "starts"_a, "rules"_a, "limit"_a.none(), "out"_a.noconvert(), listener)
        .def("cost_map", &Searcher::cost_map, "starts"_a, "rules"_a, "limit"_a, "out"_a.noconvert(), listener)
        .def("region", &Searcher::region, "starts"_a, "joins_corners"_a, listener)
        .def("breach", &Searcher::breach, "starts"_a, "goals"_a, "joins_corners"_a, "keep_posts"_a, listener);
}

}  // namespace mazewalk
