// A world on a terrain, reduced to its simplest equal form. The planner chooses a search by that form, so a keyword
// that changes nothing costs nothing.
#pragma once

#include "core/world.hpp"

namespace mazewalk {

// A flat grid with a tariff. `world` is null, unless hexagons, wrapping or links add to that.
struct Sheet {
    const Grid& grid;
    Tariff tariff;
    const World* world = nullptr;
};

struct Rules {
    Rules(const Grid& terrain, const World& world)
        : grid(terrain), tariff(world.tariff), scale(world.unit), world_(world) {
        // A link's own cost does not scale with the cells' costs. Within these bounds, no product overflows.
        const double cost = grid.least_cost;
        if (cost == grid.dearest_cost && (world.links.empty() || cost == 1) && cost > 1e-100 && cost < 1e100) {
            scale *= cost;
            if (world.has_one_length) move_cost = cost * world.steps[0][0].length;
            grid = grid.without_costs();
            if (tariff) tariff->share_left = 0;
        }
    }

    Grid grid;                     // without its costs, if they are all the same
    std::optional<Tariff> tariff;  // of a flat grid of rectangles
    double scale;                  // turns a total by `grid` and `tariff` into a true cost
    double move_cost = 0;          // if every move costs the same

    std::optional<Sheet> sheet() const {
        if (tariff) return Sheet{grid, *tariff};
        if (!world_.sheet) return std::nullopt;
        Sheet found{grid, *world_.sheet, &world_};
        if (!grid.costs) found.tariff.share_left = 0;
        return found;
    }

    // For a map on which no diagonal can be taken.
    void drop_diagonals() {
        tariff->diagonal = 0;
        if (is_four_way()) move_cost = scale;
    }

    // The classic rules.
    bool is_four_way() const { return has_squares() && !tariff->diagonal; }

    // Eight moves that cut no corner. At a diagonal cost of 1 or 2, paths tie in ways that their searches do not
    // expect.
    bool is_octile() const {
        return has_squares() && tariff->open_sides == 2 && tariff->diagonal > 1.001 && tariff->diagonal < 1.999;
    }

private:
    const World& world_;

    bool has_squares() const { return tariff && tariff->is_plain() && !grid.costs; }
};

}  // namespace mazewalk
