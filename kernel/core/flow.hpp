// A flow field: each cell's next move towards its closest goal.
#pragma once

#include <unordered_map>

#include "core/watch.hpp"
#include "core/world.hpp"

namespace mazewalk {

class Flow {
public:
    // With no moves yet. The world must outlive it.
    explicit Flow(const World& world);

    std::vector<std::uint8_t> moves;             // by cell: kNoMove at a goal, on a wall, or out of reach
    std::unordered_map<Index, Cell> link_heads;  // for the cells whose move is kLink

    const World& world() const { return world_; }

    // Gives each cell the first of `count` moves that leads one step closer. Those must be straight, and never wrap.
    void follow(const std::int32_t* steps, std::size_t count, Watch& watch);

    // Rows of `axes` indices. False if one is outside the grid.
    bool advance(const std::int64_t* places, Index count, int axes, std::int64_t* moved) const;

    Path path(Cell start, Watch& watch) const;

    // `marks` has a number of 0 or more at each goal, and -1 elsewhere. Each cell gets that of the goal it leads to.
    void spread_marks(std::int32_t* marks, Watch& watch) const;

private:
    Index flat(const Place& at) const { return (at[0] * world_.shape[1] + at[1]) * world_.shape[2] + at[2]; }
    bool contains(const Place& at) const;
    Place after(const Place& at) const;
    template <int kAxes>
    bool advance(const std::int64_t* places, Index count, std::int64_t* moved) const;

    const World& world_;
    std::vector<Place> offsets_;  // by code, from an even line and then from an odd one
};

}  // namespace mazewalk
