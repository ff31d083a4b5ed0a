// One time step for all agents, by priority inheritance with backtracking (Okumura and others, 2019).
//
// In order of priority, each agent takes its best free spot. One that stands there must move first, with the same
// priority, and if it cannot, the next best is tried. Two that meet in a corridor go back together to where they can
// pass (Okumura, 2023).
#pragma once

#include "agents/crowd.hpp"
#include "core/dice.hpp"

namespace mazewalk {

class Pibt {
public:
    Pibt(const Crowd& crowd, Dice& dice)
        : crowd_(crowd),
          dice_(dice),
          standing_(crowd.cells.size(), kNone),
          coming_(standing_),
          next_(crowd.starts.size(), kNone) {}

    // Forgets the last step.
    void begin(const Spot* spots) {
        for (Spot spot : now_) standing_[spot] = kNone;
        for (Spot& spot : next_) {
            if (spot != kNone) coming_[std::exchange(spot, kNone)] = kNone;
        }
        now_.assign(spots, spots + crowd_.size());
        for (Agent agent = 0; agent < crowd_.size(); ++agent) standing_[now_[agent]] = agent;
    }

    // Unless it would collide with a move that is settled.
    bool settle(Agent agent, Spot spot) {
        const Agent other = standing_[spot];
        if (coming_[spot] != kNone || (other != kNone && next_[other] == now_[agent])) return false;
        coming_[spot] = agent, next_[agent] = spot;
        return true;
    }
    void unsettle(Agent agent) { coming_[std::exchange(next_[agent], kNone)] = kNone; }

    // The agent that stands there, if its move is still open.
    Agent in_the_way(Spot spot) const {
        const Agent other = standing_[spot];
        return other != kNone && next_[other] == kNone ? other : kNone;
    }

    // Settles all the others. False if one has nowhere to go.
    bool finish(const Agent* order) {
        return std::all_of(order, order + crowd_.size(),
                           [&](Agent agent) { return next_[agent] != kNone || move(agent, kNone, 0); });
    }

    const std::vector<Spot>& now() const { return now_; }
    const std::vector<Spot>& next() const { return next_; }

private:
    static constexpr int kLongestPush = 1000;  // agents in a chain, each with a frame on the stack

    bool move(Agent agent, Agent pusher, int chain) {
        const Spot here = now_[agent];
        const std::size_t first = options_.size();
        list_options(agent, pusher);
        const Agent follower = partner_of(agent, options_[first].second);
        if (follower != kNone) std::reverse(options_.begin() + Index(first), options_.end());
        bool has_moved = false;
        for (std::size_t at = first; !has_moved && at < options_.size(); ++at) {
            const Spot spot = options_[at].second;
            if ((chain == kLongestPush && in_the_way(spot) != kNone) || !settle(agent, spot)) continue;
            const Agent other = in_the_way(spot);
            has_moved = other == kNone || move(other, agent, chain + 1);
            if (has_moved && at == first && follower != kNone && next_[follower] == kNone) pull(follower, here);
        }
        options_.resize(first);
        if (!has_moved) coming_[next_[agent] = here] = agent;
        return has_moved;
    }

    // The closest to its goal first. Then one that is out of the pusher's way, and then one that is empty.
    void list_options(Agent agent, Agent pusher) {
        const Spot here = now_[agent];
        const std::size_t first = options_.size();
        Word rolls = dice_.next();
        const auto add = [&](Spot spot) {
            const Time steps = crowd_.steps(agent, spot);
            if (crowd_.is_lost(steps)) return;
            const bool hinders = pusher != kNone && crowd_.steps(pusher, spot) < crowd_.steps(pusher, here);
            rolls = rolls << 7 | rolls >> 57;
            options_.push_back(
                {Word(steps) << 9 | Word{hinders} << 8 | Word{standing_[spot] != kNone} << 7 | (rolls & 127), spot});
        };
        add(here);
        for (Spot spot : crowd_.exits(here)) add(spot);
        std::sort(options_.begin() + Index(first), options_.end());
    }

    void pull(Agent follower, Spot to) {
        const Crowd::Exits exits = crowd_.exits(now_[follower]);
        if (std::binary_search(exits.begin(), exits.end(), to) && !crowd_.is_lost(crowd_.steps(follower, to)))
            settle(follower, to);
    }

    // An agent that this one must change places with, by backing away from `wanted` until they can pass.
    Agent partner_of(Agent agent, Spot wanted) const {
        const Spot here = now_[agent];
        if (wanted == here) return kNone;
        Agent partner = in_the_way(wanted);
        if (partner != kNone && !would_trap(agent, partner, here, wanted)) partner = kNone;
        // One that is behind would push it into the same trap.
        for (Spot spot : crowd_.exits(here)) {
            const Agent other = standing_[spot];
            if (partner == kNone && spot != wanted && other != kNone && would_trap(other, agent, here, wanted))
                partner = other;
        }
        return partner != kNone && leads_to_a_fork(wanted, here) ? partner : kNone;
    }

    // The one way on from `to`, or else kNone for a dead end and kFork. A nook in which an agent has arrived is no way.
    static constexpr Spot kFork = -2;
    Spot way_on(Spot from, Spot to) const {
        Spot way = kNone;
        for (Spot spot : crowd_.exits(to)) {
            const Agent other = standing_[spot];
            if (spot == from || (other != kNone && crowd_.goals[other] == spot && crowd_.exits(spot).size() == 1))
                continue;
            if (std::exchange(way, spot) != kNone) return kFork;
        }
        return way;
    }

    // Whether pushing along the corridor would leave the other with nowhere to step aside, and still wanting to pass.
    bool would_trap(Agent pusher, Agent pushed, Spot behind, Spot ahead) const {
        const auto gains = [&](Agent agent, Spot from, Spot to) {
            return crowd_.steps(agent, to) < crowd_.steps(agent, from);
        };
        while (gains(pusher, behind, ahead)) {
            const Spot way = way_on(behind, ahead);
            if (way == kFork) return false;
            if (way == kNone) break;
            behind = std::exchange(ahead, way);
        }
        return gains(pushed, ahead, behind) && (behind == crowd_.goals[pusher] || gains(pusher, behind, ahead));
    }

    bool leads_to_a_fork(Spot from, Spot to) const {
        const Spot origin = from;
        // One-way moves may lead into a ring that the origin is not on.
        for (std::size_t left = crowd_.cells.size(); to >= 0 && to != origin && left > 0; --left)
            from = std::exchange(to, way_on(from, to));
        return to == kFork;
    }

    const Crowd& crowd_;
    Dice& dice_;
    std::vector<Agent> standing_, coming_;        // by spot
    std::vector<Spot> now_, next_;                // by agent
    std::vector<std::pair<Word, Spot>> options_;  // of every agent in the chain, each with its rank
};

}  // namespace mazewalk
