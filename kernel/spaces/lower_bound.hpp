// A lower bound on the cost from any cell of a world to the goals, which no link can undercut.
//
// A beacon is a place with a least cost from there on. The goals are the first. Each link that would beat walking to
// a beacon adds its own tail, in order of cost as in Dijkstra's algorithm. The bound is the cheapest by any beacon.
#pragma once

#include "core/world.hpp"

namespace mazewalk {

class LowerBound {
public:
    LowerBound(const World& world, double least_cost, Box goals);

    MAZEWALK_INLINE double operator()(Cell cell) const {
        if (count_ == 0) return 0;
        const Point point = world_->point(cell);
        double least = least_cost_ * world_->distance(point, beacons_[0].extent);
        for (int at = 1; at < count_; ++at) {
            least = std::min(least, least_cost_ * world_->distance(point, beacons_[at].extent) + beacons_[at].onward);
        }
        return least;
    }

private:
    static constexpr int kMostBeacons = 8;
    struct Beacon {
        Extent extent;
        double onward;
    };

    const World* world_;
    double least_cost_;
    Beacon beacons_[kMostBeacons];
    int count_ = 0;  // none if nothing is known
};

}  // namespace mazewalk
