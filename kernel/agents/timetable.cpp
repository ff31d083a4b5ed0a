#include "agents/timetable.hpp"

namespace mazewalk {

// Calls `visit(spot, first, last)`.
template <class Visit>
void Timetable::each_stay(const Walk& walk, Visit visit) {
    const auto end = Time(walk.size());
    for (Time first = 0, time = 1; time <= end; ++time) {
        if (time == end || walk[time] != walk[first])
            visit(walk[first], first, time == end ? kForever : time - 1), first = time;
    }
}

void Timetable::add(Agent agent, const Walk& walk) {
    each_stay(walk, [&](Spot spot, Time first, Time last) {
        const auto next = stay_from(spot, first);
        stays_[spot].insert(next, {first, last, agent});
    });
}

void Timetable::remove(const Walk& walk) {
    each_stay(walk, [&](Spot spot, Time first, Time) { stays_[spot].erase(stay_from(spot, first)); });
}

bool Timetable::allows(const Walk& walk) {
    bool is_free = true;
    Agent behind = kNone;  // who enters the last spot just as it is left
    each_stay(walk, [&](Spot spot, Time first, Time last) {
        const auto next = stay_from(spot, first);
        is_free &= next->first > last && (behind == kNone || next[-1].agent != behind || next[-1].last != first - 1);
        behind = next->first == last + 1 ? next->agent : kNone;
    });
    return is_free;
}

Walk Timetable::quickest(Agent agent, Time deadline, Dice& dice, Watch& watch) {
    const Spot goal = crowd_.goals[agent];
    const Stay* const last_gap = &stays_at(goal).back();
    const Time earliest = last_gap[-1].last + 1;
    if (earliest > deadline) return {};
    ++search_, nodes_.clear(), queue_.clear();
    const auto offer = [&](Spot spot, Time time, int parent, Stay& next, Time left) {
        if (next.search == search_ && next.reached <= time) return;
        next.search = search_, next.reached = time;
        const Word key = Word(std::max(time + left, earliest)) << 33 | Word(left) << 3 | dice.next() >> 61;
        queue_.push_back({~key, int(nodes_.size())}), std::push_heap(queue_.begin(), queue_.end());
        nodes_.push_back({spot, time, parent, &next});
    };
    offer(crowd_.starts[agent], 0, kNone, stays_at(crowd_.starts[agent])[1], 0);
    while (!queue_.empty()) {
        std::pop_heap(queue_.begin(), queue_.end());
        const int number = queue_.back().second;
        queue_.pop_back();
        const Node node = nodes_[number];
        if (node.next->reached < node.time) continue;
        if (node.next == last_gap) return walk_to(number);
        watch.searched(4);
        for (Spot spot : crowd_.exits(node.spot)) {
            const Time left = crowd_.steps(agent, spot), latest = std::min(node.next->first, deadline - left);
            if (crowd_.is_lost(left) || node.time >= latest) continue;
            for (auto next = stay_from(spot, node.time + 1); next[-1].last < latest; ++next) {
                const Time time = std::max(node.time, next[-1].last) + 1;
                const bool swaps =
                    time == node.next->first && time == next[-1].last + 1 && next[-1].agent == node.next->agent;
                if (time < next->first && !swaps) offer(spot, time, number, *next, left);
            }
        }
    }
    return {};
}

Walk Timetable::walk_to(int node) const {
    Walk walk(std::size_t(nodes_[node].time) + 1);
    for (auto end = walk.end(); node != kNone; node = nodes_[node].parent) {
        const auto first = walk.begin() + nodes_[node].time;
        std::fill(first, end, nodes_[node].spot), end = first;
    }
    return walk;
}

}  // namespace mazewalk
