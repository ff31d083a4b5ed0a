// A lower bound on the cost from any cell of a world to the goals, which no link can undercut.
//
// A beacon is a place with a least cost from there on. The goals are the first. Each link that would beat walking to
// a beacon adds its own tail, in order of cost as in Dijkstra's algorithm. The bound is the cheapest by any beacon.
#pragma once

#include "worlds/world.hpp"

namespace mazewalk {

class Bound {
public:
    Bound(const World& world, double least_cost, Box goals);

    double operator()(Cell cell) const { return from(world_->point(cell)); }

private:
    static constexpr int kMostBeacons = 8;
    struct Beacon {
        Extent extent;
        double onward;
    };

    double from(const Point& point) const {
        double least = count_ ? kInfinity : 0;
        for (int at = 0; at < count_; ++at) {
            least = std::min(least, least_cost_ * world_->distance(point, beacons_[at].extent) + beacons_[at].onward);
        }
        return least;
    }

    const World* world_;
    double least_cost_;
    Beacon beacons_[kMostBeacons];
    int count_ = 0;  // none if nothing is known
};

}  // namespace mazewalk
