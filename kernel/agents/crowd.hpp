// Agents that must not collide, on the graph of a world's open cells. Every move takes one time step.
#pragma once

#include "plan.hpp"

namespace mazewalk {

using Spot = std::int32_t;  // an open cell's number, in row order
using Agent = std::int32_t;
using Time = std::int32_t;
constexpr std::int32_t kNone = -1;

// An agent's spot at each time, until it has arrived for good.
using Walk = std::vector<Spot>;

class Crowd {
public:
    static constexpr Index kMostSpots = Index{1} << 29;

    // The ends are open cells.
    Crowd(const Grid& grid, const World& world, const Cells& starts, const Cells& goals, Watch& watch);

    Cells cells;  // by spot
    std::vector<Spot> starts, goals;

    Agent size() const { return Agent(starts.size()); }

    // Where a move leads. None is listed twice, or leads to the spot itself.
    struct Exits {
        const Spot *first, *last;
        const Spot* begin() const { return first; }
        const Spot* end() const { return last; }
        int size() const { return int(last - first); }
    };
    Exits exits(Spot spot) const {
        return {exits_.data() + first_exits_[spot], exits_.data() + first_exits_[spot + 1]};
    }

    // The table of steps has a row for each agent, of `bytes_per_step()` for each spot. It must outlive the crowd.
    int bytes_per_step() const { return cells.size() < 0xffff ? 2 : 4; }
    void use_table(void* table) { table_ = table, far_ = bytes_per_step() == 2 ? 0xffff : 2 * kMostSpots - 1; }
    // Fills the rows from `first` up to `last`.
    void measure(Planner& planner, const World& world, Agent first, Agent last, Watch& watch);

    // To its goal, if no other agent were there.
    MAZEWALK_INLINE Time steps(Agent agent, Spot spot) const {
        const std::size_t at = std::size_t(agent) * cells.size() + std::size_t(spot);
        return far_ == 0xffff ? static_cast<const std::uint16_t*>(table_)[at] : static_cast<const Time*>(table_)[at];
    }
    // Beyond a ledge or a link, there may be no way back.
    bool is_lost(Time steps) const { return steps == far_; }

private:
    std::vector<Spot> exits_;
    std::vector<std::size_t> first_exits_;
    void* table_ = nullptr;
    Time far_ = 0;
};

}  // namespace mazewalk
