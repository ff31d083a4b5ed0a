#include "worlds/world.hpp"

namespace mazewalk {

void World::complete() {
    derive_tables();
    reversed = std::make_unique<World>();
    World& back = *reversed;
    back.shape = shape, back.wraps = wraps, back.stagger_axis = stagger_axis, back.shifted_parity = shifted_parity;
    back.forms = forms, back.charges_mean = charges_mean, back.link_length = link_length, back.barred = barred;
    for (Index line : {0, 1}) {
        for (std::size_t move = 0; move < steps[0].size(); ++move) {
            Step step = steps[(line + steps[0][move].offset[stagger_axis]) & 1][move];
            for (Index& by : step.offset) by = -by;
            back.steps[line].push_back(step);
        }
    }
    for (const Link& link : links) back.links.push_back({link.to, link.from, link.cost});
    std::stable_sort(back.links.begin(), back.links.end(),
                     [](const Link& one, const Link& other) { return one.from < other.from; });
    back.derive_tables();
}

double World::cost_of(const WorldPath& path, const Grid& grid) const {
    double total = 0;
    for (std::size_t at = 0; at < path.moves.size(); ++at) {
        const Cell from = path.cells[at], to = path.cells[at + 1];
        double rate = grid.costs ? grid.costs[grid.flat(to)] : 1, least = kInfinity;
        if (grid.costs && charges_mean) rate = grid.costs[grid.flat(from)] / 2 + rate / 2;
        if (path.moves[at] != kLink) {
            least = steps[0][path.moves[at]].length * rate;
        } else {
            each_link(from, [&](Cell head, double length, double fee) {
                if (head == to) least = std::min(least, length * rate + fee);
            });
        }
        total += least;
    }
    return total;
}

void World::derive_tables() {
    for (int axis = 0; axis < 3; ++axis) laps[axis] = wraps[axis] ? double(shape[axis]) : kInfinity;
    if (stagger_axis) laps[3 - stagger_axis] *= 2;
    for (auto& table : steps) {
        for (Step& step : table) {
            has_one_length &= step.length == steps[0][0].length;
            step.folded = cell(step.offset);
            for (int axis = 0; axis < 3; ++axis) reach[axis] = std::max(reach[axis], std::abs(step.offset[axis]));
        }
    }
    for (int axis = 0; axis < 3; ++axis) inner[axis] = std::max<Index>(shape[axis] - 2 * reach[axis], 0);
    const Grid grid = blank();
    if (!links.empty()) link_tails.resize(std::size_t(grid.tile_count()));
    for (std::size_t at = 0; at < links.size(); ++at) {
        const auto [from, to, cost] = links[at];
        link_tails[std::size_t(grid.tile_of(from))] |= Word{1} << bit_of(from);
        has_one_length &= (std::isnan(cost) ? link_length : cost) == steps[0][0].length;
        const double walk = distance(point(from), extent({to, to}));
        if (std::isnan(cost) ? walk > link_length : walk > 0)
            shortcuts.push_back({std::isnan(cost) ? 0 : cost / walk, at});
    }
    std::sort(shortcuts.begin(), shortcuts.end(), [](Shortcut one, Shortcut other) { return one.below < other.below; });
}

std::optional<Cell> World::landing(Place at, const Place& by, int sign) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (Word(at[axis] += sign * by[axis]) < Word(shape[axis])) continue;
        if (!wraps[axis]) return std::nullopt;
        at[axis] = (at[axis] % shape[axis] + shape[axis]) % shape[axis];
    }
    return cell(at);
}

Extent World::extent(Box box) const {
    Extent around{point(box.first), point(box.last), {}};
    if (around.first[0] != around.last[0]) around.first[1] = 0, around.last[1] = double(shape[1] - 1);
    if (stagger_axis && around.first[stagger_axis] != around.last[stagger_axis]) {
        const int along = 3 - stagger_axis;
        around.first[along] = 2 * std::floor(around.first[along] / 2);
        around.last[along] = 2 * std::floor(around.last[along] / 2) + 1;
    }
    for (int axis = 0; axis < 3; ++axis) around.rest[axis] = laps[axis] - around.last[axis] + around.first[axis];
    return around;
}

}  // namespace mazewalk
