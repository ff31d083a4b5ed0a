// Many agents that must not collide.
#include "agents/lacam.hpp"
#include "agents/lns.hpp"
#include "bindings/arguments.hpp"
#include "bindings/unlocked.hpp"

namespace mazewalk {
namespace {

using Table = nb::ndarray<nb::ndim<2>, nb::c_contig, nb::device::cpu>;

// Python measures every agent, finds a plan, and may then improve it, in that order.
class Planning {
public:
    Planning(nb::object planner, const World& world, const Pairs& starts, const Pairs& goals, Table table, int threads,
             nb::handle listener)
        : planner_(std::move(planner)),
          world_(world),
          table_(std::move(table)),
          crowd_(checked_crowd(starts, goals, listener)),
          improvers_(std::size_t(std::max(threads, 1))) {
        require(table_.shape(0) == starts.size() && table_.shape(1) == crowd_.cells.size() &&
                    int(table_.itemsize()) == crowd_.bytes_per_step(),
                "the table does not fit");
        crowd_.use_table(table_.data());
    }

    void measure(Agent first, Agent last, nb::handle listener) {
        require(first >= 0 && last <= crowd_.size(), "an agent is out of range");
        Planner& planner = planner_of(planner_);
        unlocked(listener, [&](Watch& watch) { crowd_.measure(planner, world_, first, last, watch); });
        measured_ += last - first;
    }

    bool find(Word seed, nb::handle listener) {
        require(measured_ == crowd_.size() && !plan_, "it is not the time to search");
        for (Agent agent = 0; agent < crowd_.size(); ++agent) {
            if (crowd_.is_lost(crowd_.steps(agent, crowd_.starts[agent]))) return false;
        }
        auto walks = unlocked(listener, [&](Watch& watch) { return first_plan(crowd_, seed, watch); });
        if (walks) plan_ = std::make_unique<SharedPlan>(std::move(*walks));
        seed_ = seed;
        return bool(walks);
    }

    void improve(std::size_t thread, double seconds, nb::handle listener) {
        require(plan_ && thread < improvers_.size(), "there is no plan, or no such thread");
        std::unique_ptr<Improver> improver = std::move(improvers_[thread]);  // which is dropped if it is stopped
        unlocked(listener, [&](Watch& watch) {
            if (!improver) improver = std::make_unique<Improver>(crowd_, *plan_, Dice::mixed(seed_ + thread), watch);
            improver->run(seconds, watch);
        });
        improvers_[thread] = std::move(improver);
    }

    std::vector<Time> arrivals() const {
        require(bool(plan_), "there is no plan");
        std::vector<Time> times;
        for (const auto& walk : plan_->copy()) times.push_back(Time(walk->size()) - 1);
        return times;
    }

    // A row for each time, which holds every agent's cell.
    void write(Matrix<std::int32_t> out) const {
        require(bool(plan_), "there is no plan");
        const Walks walks = plan_->copy();
        std::int32_t* at = data_of(out, Index(out.shape(0)), Index{crowd_.size()} * world_.axes);
        for (std::size_t time = 0; time < out.shape(0); ++time) {
            for (const auto& walk : walks) {
                const Place place = world_.place(crowd_.cells[(*walk)[std::min(time, walk->size() - 1)]]);
                at = std::copy(place.end() - world_.axes, place.end(), at);
            }
        }
    }

private:
    Crowd checked_crowd(const Pairs& starts, const Pairs& goals, nb::handle listener) const {
        const Grid& grid = grid_in(world_, grid_of(planner_));
        const Cells firsts = to_open_cells(grid, starts), lasts = to_open_cells(grid, goals);
        for (const Cells& ends : {firsts, lasts})
            require(CellSet(ends).in_row_order().size() == firsts.size(), "each agent needs its own ends");
        require(firsts.size() == lasts.size() && grid.cell_count() <= Crowd::kMostSpots, "the agents do not fit");
        return unlocked(listener, [&](Watch& watch) { return Crowd(grid, world_, firsts, lasts, watch); });
    }

    const nb::object planner_;
    const World& world_;
    const Table table_;
    Crowd crowd_;
    Agent measured_ = 0;
    Word seed_ = 0;
    std::unique_ptr<SharedPlan> plan_;
    std::vector<std::unique_ptr<Improver>> improvers_;
};

}  // namespace

void bind_agents(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    nb::class_<Planning>(module, "Planning")
        .def(nb::init<nb::object, const World&, const Pairs&, const Pairs&, Table, int, nb::handle>(), "planner"_a,
             "world"_a, "starts"_a, "goals"_a, "table"_a.noconvert(), "threads"_a, listener, nb::keep_alive<1, 3>())
        .def("measure", &Planning::measure, "first"_a, "last"_a, listener)
        .def("find", &Planning::find, "seed"_a, listener)
        .def("improve", &Planning::improve, "thread"_a, "seconds"_a, listener)
        .def("arrivals", &Planning::arrivals)
        .def("write", &Planning::write, "out"_a.noconvert());
}

}  // namespace mazewalk
