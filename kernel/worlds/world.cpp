#include "worlds/world.hpp"

namespace mazewalk {

void World::complete() {
    for (int axis = 0; axis < 3; ++axis) span[axis] = double(shape[axis]);
    if (stagger_axis) span[3 - stagger_axis] *= 2;
    for (auto& table : steps) {
        for (Step& step : table) {
            step.folded = cell(step.offset);
            for (int axis = 0; axis < 3; ++axis) reach[axis] = std::max(reach[axis], std::abs(step.offset[axis]));
        }
    }
    const Grid grid = blank();
    if (!links.empty()) link_tails.resize(std::size_t(grid.tile_count()));
    for (std::size_t at = 0; at < links.size(); ++at) {
        const auto [from, to, cost] = links[at];
        link_tails[std::size_t(grid.tile_of(from))] |= Word{1} << bit_of(from);
        const double walk = distance(point(from), {point(to), point(to)});
        if (std::isnan(cost) ? walk > link_length : walk > 0) shortcuts.push_back({std::isnan(cost) ? 0 : cost / walk, at});
    }
    std::sort(shortcuts.begin(), shortcuts.end(), [](Shortcut one, Shortcut other) { return one.below < other.below; });
}

Extent World::extent(Box box) const {
    Extent around{point(box.first), point(box.last)};
    if (around.first[0] != around.last[0]) around.first[1] = 0, around.last[1] = span[1] - 1;
    if (stagger_axis && around.first[stagger_axis] != around.last[stagger_axis]) {
        const int along = 3 - stagger_axis;
        around.first[along] = 2 * std::floor(around.first[along] / 2);
        around.last[along] = 2 * std::floor(around.last[along] / 2) + 1;
    }
    return around;
}

}  // namespace mazewalk
