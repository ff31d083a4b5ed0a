#include "spaces/lower_bound.hpp"

namespace mazewalk {

LowerBound::LowerBound(const World& world, double least_cost, Box goals) : world_(&world), least_cost_(least_cost) {
    // With more, weighing them would outlast a short search, and the bound would say little.
    constexpr std::size_t kMostShortcuts = 256;
    const Extent target = world.extent(goals), whole = world.extent(world.blank().whole());
    if (target.first == whole.first && target.last == whole.last) return;
    std::vector<Link> waiting;
    for (auto [below, at] : world.shortcuts) {
        if (below >= least_cost) break;
        if (waiting.size() == kMostShortcuts) return;
        waiting.push_back(world.links[at]);
        if (std::isnan(waiting.back().cost)) waiting.back().cost = least_cost * world.link_length;
    }
    beacons_[count_++] = {target, 0};
    while (count_ < kMostBeacons) {
        Beacon best{{}, kInfinity};
        for (const Link& link : waiting) {
            const double onward = link.cost + (*this)(link.to);
            if (onward < best.onward && onward < (*this)(link.from))
                best = {world.extent({link.from, link.from}), onward};
        }
        if (best.onward == kInfinity) return;
        // The last beacon stands for all the links that are left, none of which leads on more cheaply.
        if (count_ == kMostBeacons - 1) best.extent = whole;
        beacons_[count_++] = best;
    }
}

}  // namespace mazewalk
