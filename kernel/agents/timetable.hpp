// Who stands where and when, and the quickest walk for one more agent.
//
// That is safe interval path planning (Phillips and Likhachev, 2011): A* in which a node is a spot, with one of the
// gaps between other agents' stays there.
#pragma once

#include "agents/crowd.hpp"
#include "core/dice.hpp"

namespace mazewalk {

class Timetable {
public:
    struct Stay {
        Time first, last;
        Agent agent;
        // The notes of a search, on the gap before this stay.
        std::uint32_t search = 0;
        Time reached = 0;
    };
    using Stays = std::vector<Stay>;

    explicit Timetable(const Crowd& crowd) : crowd_(crowd), stays_(crowd.cells.size()) {}

    void add(Agent agent, const Walk& walk);
    void remove(const Walk& walk);

    // Whether it collides with nobody.
    bool allows(const Walk& walk);

    // Empty if the agent cannot arrive for good by the deadline.
    Walk quickest(Agent agent, Time deadline, Dice& dice, Watch& watch);

    // In order, between two that are nobody's: one before time 0, and one after all time.
    Stays& stays_at(Spot spot) {
        Stays& stays = stays_[spot];
        if (stays.empty()) stays = {{-1, -1, kNone}, {kForever + 1, kForever + 1, kNone}};
        return stays;
    }
    // The first stay that does not end before that time.
    Stays::iterator stay_from(Spot spot, Time time) {
        Stays& stays = stays_at(spot);
        return std::partition_point(stays.begin(), stays.end(), [=](const Stay& stay) { return stay.last < time; });
    }

private:
    static constexpr Time kForever = 1 << 30;
    struct Node {
        Spot spot;
        Time time;
        int parent;
        const Stay* next;  // which ends its gap
    };

    template <class Visit>
    static void each_stay(const Walk& walk, Visit visit);
    Walk walk_to(int node) const;

    const Crowd& crowd_;
    std::vector<Stays> stays_;
    std::uint32_t search_ = 0;
    std::vector<Node> nodes_;
    std::vector<std::pair<Word, int>> queue_;
};

}  // namespace mazewalk
