#include "agents/lacam.hpp"

#include <numeric>

#include "agents/pibt.hpp"

namespace mazewalk {
namespace {

// A search that would need more begins again, with other luck.
constexpr std::size_t kMostBytes = std::size_t{1} << 29;

class Lacam {
public:
    Lacam(const Crowd& crowd, Dice& dice, Watch& watch)
        : crowd_(crowd), count_(crowd.size()), watch_(watch), pibt_(crowd, dice), slots_(64, kNone) {}

    // False if it ran out of memory.
    bool run() {
        order_.resize(count_);
        std::iota(order_.begin(), order_.end(), 0);
        std::stable_sort(order_.begin(), order_.end(), [&](Agent one, Agent other) {
            return crowd_.steps(one, crowd_.starts[one]) > crowd_.steps(other, crowd_.starts[other]);
        });
        arrive(crowd_.starts, kNone);
        while (!open_.empty() && !std::equal(crowd_.goals.begin(), crowd_.goals.end(), spots(open_.back()))) {
            if (sizeof(int) * (lists_.size() + open_.size() + slots_.size()) + sizeof(Node) * nodes_.size() >
                kMostBytes)
                return false;
            visit(open_.back());
        }
        return true;
    }

    std::optional<std::vector<Walk>> plan() {
        if (open_.empty()) return std::nullopt;
        std::vector<Walk> walks(count_);
        for (int node = open_.back(); node != kNone; node = nodes_[node].parent, watch_.searched(count_)) {
            for (Agent agent = 0; agent < count_; ++agent) {
                Walk& walk = walks[agent];
                const Spot spot = spots(node)[agent];
                if (walk.size() != 1 || spot != crowd_.goals[agent]) walk.push_back(spot);
            }
        }
        for (Walk& walk : walks) std::reverse(walk.begin(), walk.end());
        return walks;
    }

private:
    struct Node {
        Word hash;
        int parent;
        Time time;  // at the latest, by way of its parent
        int fixed;  // how many agents had their moves fixed at the last visit; -1 before the first
    };

    // A node's three lists: by agent, by priority, and for each fixed agent the number of its move.
    Spot* spots(int node) { return lists_.data() + Index{3} * count_ * node; }
    Agent* order(int node) { return spots(node) + count_; }
    int* choices(int node) { return order(node) + count_; }

    void visit(int node) {
        watch_.searched(4 * count_);
        int& fixed = nodes_[node].fixed;
        if (fixed > count_) return open_.pop_back();
        pibt_.begin(spots(node));
        for (bool resumes = true; fixed < 0 || !fix(node, 0, 0, kNone, resumes); resumes = false) {
            if (++fixed > count_) return;
        }
        if (!pibt_.finish(order(node))) return;
        // An agent's priority grows until it is at its goal.
        order_.assign(order(node), order(node) + count_);
        std::stable_partition(order_.begin(), order_.end(),
                              [&](Agent agent) { return pibt_.next()[agent] != crowd_.goals[agent]; });
        arrive(pibt_.next(), node);
    }

    // Counts on to the next choices that do not collide, like an odometer. An agent that was pushed chooses next, so
    // that a choice that leads nowhere soon shows it. Otherwise the first in order does, from `rank` on.
    bool fix(int node, int level, int rank, Agent pushed, bool resumes) {
        if (level == nodes_[node].fixed) return !resumes;
        watch_.searched(1);
        while (pibt_.next()[order(node)[rank]] != kNone) ++rank;
        const Agent agent = pushed == kNone ? order(node)[rank] : pushed;
        const Spot here = pibt_.now()[agent];
        const Crowd::Exits exits = crowd_.exits(here);
        int& choice = choices(node)[level];
        for (choice = resumes ? choice : 0; choice <= exits.size(); ++choice, resumes = false) {
            const auto at = int(((nodes_[node].hash >> level % 32 >> 1) + Word(choice)) % Word(exits.size() + 1));
            const Spot spot = at == exits.size() ? here : exits.first[at];
            if (crowd_.is_lost(crowd_.steps(agent, spot)) || !pibt_.settle(agent, spot)) continue;
            if (fix(node, level + 1, rank, pibt_.in_the_way(spot), resumes)) return true;
            pibt_.unsettle(agent);
        }
        return false;
    }

    // A node that is known goes on top again, which keeps plans short.
    void arrive(const std::vector<Spot>& next, int parent) {
        Word hash = 0;
        for (Agent agent = 0; agent < count_; ++agent) hash += Dice::mixed(Word(agent) << 32 | Word(next[agent]));
        int& slot = slot_for(hash, next.data());
        const Time time = parent == kNone ? 0 : nodes_[parent].time + 1;
        if (slot == kNone) {
            slot = int(nodes_.size());
            nodes_.push_back({hash, parent, time, -1});
            lists_.insert(lists_.end(), next.begin(), next.end());
            lists_.insert(lists_.end(), order_.begin(), order_.end());
            lists_.resize(lists_.size() + next.size());
        }
        if (Node& node = nodes_[slot]; time < node.time) node.time = time, node.parent = parent;
        if (slot != parent) open_.push_back(slot);
        if (2 * nodes_.size() < slots_.size()) return;
        slots_.assign(2 * slots_.size(), kNone);
        for (int node = 0; node < int(nodes_.size()); ++node) slot_for(nodes_[node].hash, spots(node)) = node;
    }

    // The table of known nodes is flat, so that a search that is stopped frees its memory at once.
    int& slot_for(Word hash, const Spot* wanted) {
        for (Word at = hash;; ++at) {
            int& node = slots_[at & (slots_.size() - 1)];
            if (node == kNone || (nodes_[node].hash == hash && std::equal(wanted, wanted + count_, spots(node))))
                return node;
        }
    }

    const Crowd& crowd_;
    const Agent count_;
    Watch& watch_;
    Pibt pibt_;
    std::vector<Node> nodes_;
    std::vector<int> lists_, slots_, open_;
    std::vector<Agent> order_;  // of the node that is being made
};

}  // namespace

std::optional<std::vector<Walk>> first_plan(const Crowd& crowd, Word seed, Watch& watch) {
    for (Dice dice{seed};;) {
        if (Lacam search(crowd, dice, watch); search.run()) return search.plan();
    }
}

}  // namespace mazewalk
