// The index that `prepare` makes.
#include "bindings/routes.hpp"
#include "bindings/world.hpp"
#include "index/plan.hpp"
#include "worlds/plan.hpp"

namespace mazewalk {
namespace {

// Its kind and its block; or None, where no index would help. Tests skip the trial, which few small grids pass.
nb::object make_index(const World& world, nb::handle searcher, bool needs_trial, nb::handle listener) {
    const Grid& grid = grid_in(world, searcher);
    const std::optional<Tariff> tariff = window_tariff(grid, world);
    if (!tariff) return nb::none();
    const PathIndex::Choice choice =
        unlocked(listener, [&](Watch& watch) { return PathIndex::choose(grid, *tariff, watch); });
    if (choice.kind == IndexKind::kNone) return nb::none();
    const bool has_landmarks = choice.kind == IndexKind::kLandmarks;
    const Index size = has_landmarks ? Landmarks::bytes_for(grid) : Index(choice.block.size());
    const auto block = new_bytes<char>(std::size_t(size));
    Solver& solver = solver_of(searcher);
    const bool pays = unlocked(listener, [&](Watch& watch) {
        std::copy(choice.block.begin(), choice.block.end(), block.second);
        if (has_landmarks) Landmarks::make(grid, *tariff, block.second, watch);
        return !needs_trial || PathIndex(grid, *tariff, choice.kind, {block.second, size}).pays(solver, watch);
    });
    return pays ? nb::make_tuple(int(choice.kind), block.first) : nb::object(nb::none());
}

// Only the sizes in the block are checked. It must come from `make_index`, for an equal world and terrain.
class OpenIndex {
public:
    OpenIndex(const World& world, nb::object searcher, int kind, nb::bytes block)
        : searcher_(std::move(searcher)),
          block_(std::move(block)),
          grid_(grid_in(world, searcher_)),
          tariff_(checked_tariff(world)),
          index_(grid_, tariff_, IndexKind(kind), {block_.c_str(), Index(block_.size())}) {}

    nb::list paths(const Pairs& starts, const Pairs& goals, nb::handle make, nb::handle listener) const {
        const auto search = [this](Cell start, Cell goal, Watch& watch) { return index_.path(start, goal, watch); };
        return routes_between(grid_, tariff_, starts, goals, search, make, listener);
    }

private:
    Tariff checked_tariff(const World& world) const {
        const std::optional<Tariff> tariff = window_tariff(grid_, world);
        require(tariff.has_value(), "this world has no index");
        return *tariff;
    }

    const nb::object searcher_;
    const nb::bytes block_;
    const Grid grid_;
    const Tariff tariff_;
    const PathIndex index_;
};

}  // namespace

void bind_index(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    module.def("make_index", &make_index, "world"_a, "searcher"_a, "needs_trial"_a, listener);
    nb::class_<OpenIndex>(module, "OpenIndex")
        .def(nb::init<const World&, nb::object, int, nb::bytes>(), "world"_a, "searcher"_a, "kind"_a, "block"_a)
        .def("paths", &OpenIndex::paths, "starts"_a, "goals"_a, "make"_a, listener);
}

}  // namespace mazewalk
