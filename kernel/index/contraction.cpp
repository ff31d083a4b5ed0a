#include "index/contraction.hpp"

#include <queue>
#include <utility>

#include "core/grid.hpp"

namespace mazewalk {
namespace {

template <class Key>
using Heap =
    std::priority_queue<std::pair<Key, std::int32_t>, std::vector<std::pair<Key, std::int32_t>>, std::greater<>>;

class Contractor {
public:
    Contractor(Index node_count, std::vector<Edge>& edges, Watch& watch)
        : edges_(edges), watch_(watch), nodes_(std::size_t(node_count)), totals_(nodes_.size(), kInfinity) {
        for (std::size_t number = 0; number < edges.size(); ++number) attach(std::int32_t(number));
    }

    std::optional<Contraction> run(Index budget, Index most_edges) {
        Heap<double> queue;
        for (std::size_t node = 0; node < nodes_.size(); ++node) queue.push({0, std::int32_t(node)});
        Contraction done{{}, std::vector<std::vector<std::int32_t>>(nodes_.size())};
        while (!queue.empty()) {
            if (work_ > budget || Index(edges_.size()) > most_edges) return std::nullopt;
            const std::int32_t node = queue.top().second;
            queue.pop();
            // Its importance was worked out before its neighbours went, so it may have to wait again.
            const double importance = find_shortcuts(node);
            if (!queue.empty() && importance > queue.top().first) {
                queue.push({importance, node});
                continue;
            }
            done.order.push_back(node);
            for (const Arc& arc : at(node).arcs) done.rising[std::size_t(node)].push_back(arc.edge);
            take_out(node);
        }
        return done;
    }

private:
    struct Arc {
        double length;
        std::int32_t to, edge;
    };
    struct Node {
        std::vector<Arc> arcs;
        int depth = 0;  // of the hierarchy below it
    };

    Node& at(std::int32_t node) { return nodes_[std::size_t(node)]; }
    double& total(std::int32_t node) { return totals_[std::size_t(node)]; }

    void detach(std::int32_t from, std::int32_t to) {
        std::vector<Arc>& arcs = at(from).arcs;
        arcs.erase(std::remove_if(arcs.begin(), arcs.end(), [to](const Arc& arc) { return arc.to == to; }), arcs.end());
    }

    // It replaces any edge between the same nodes.
    void attach(std::int32_t number) {
        const Edge& edge = edges_[std::size_t(number)];
        for (int side = 0; side < 2; ++side) {
            detach(edge.ends[side], edge.ends[!side]);
            at(edge.ends[side]).arcs.push_back({edge.length, edge.ends[!side], number});
        }
    }

    void take_out(std::int32_t node) {
        for (const Arc& arc : std::exchange(at(node).arcs, {})) {
            detach(arc.to, node);
            at(arc.to).depth = std::max(at(arc.to).depth, at(node).depth + 1);
        }
        for (const Edge& shortcut : shortcuts_) edges_.push_back(shortcut), attach(std::int32_t(edges_.size() - 1));
    }

    // Returns the node's importance.
    double find_shortcuts(std::int32_t node) {
        std::vector<Arc>& arcs = at(node).arcs;
        std::sort(arcs.begin(), arcs.end(), [](const Arc& one, const Arc& other) {
            return std::pair(one.length, one.to) < std::pair(other.length, other.to);
        });
        shortcuts_.clear();
        for (std::size_t first = 1; first < arcs.size(); ++first) {
            const Arc& one = arcs[first];
            search_around(node, first);
            for (std::size_t second = 0; second < first; ++second) {
                const Arc& other = arcs[second];
                if (!has_way_round(one, other))
                    shortcuts_.push_back({one.length + other.length, {one.to, other.to}, {one.edge, other.edge}});
            }
        }
        return 2 * double(shortcuts_.size()) / double(arcs.size() + 1) + 0.5 * at(node).depth;
    }

    // The margin keeps rounding from passing as a longer way.
    bool has_way_round(const Arc& one, const Arc& other) {
        return total(other.to) <= (one.length + other.length) * (1 + 1e-14);
    }

    // From one neighbour, without the node, until it has a way round to each earlier one. Giving up early only costs
    // a shortcut that was not needed.
    void search_around(std::int32_t node, std::size_t first) {
        constexpr int kMostTaken = 40;
        const std::vector<Arc>& arcs = at(node).arcs;
        const Arc& one = arcs[first];
        for (std::int32_t reached : reached_) total(reached) = kInfinity;
        reached_ = {node, one.to}, heap_ = {{0, one.to}};
        total(node) = total(one.to) = 0;
        const Index before = work_;
        for (int taken = 0; !heap_.empty() && taken < kMostTaken; ++taken) {
            while (first > 0 && has_way_round(one, arcs[first - 1])) --first;
            const auto [so_far, here] = heap_.front();
            const double limit = first ? (one.length + arcs[first - 1].length) * (1 + 1e-14) : 0;
            if (so_far >= limit) break;
            std::pop_heap(heap_.begin(), heap_.end(), std::greater<>()), heap_.pop_back();
            if (so_far > total(here)) continue;
            work_ += Index(at(here).arcs.size()) + 8;
            for (const Arc& arc : at(here).arcs) {
                const double next = so_far + arc.length;
                if (next >= total(arc.to) || next > limit) continue;
                total(arc.to) = next, reached_.push_back(arc.to);
                heap_.push_back({next, arc.to}), std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
            }
        }
        watch_.searched(work_ - before);
    }

    std::vector<Edge>& edges_;
    Watch& watch_;
    std::vector<Node> nodes_;
    std::vector<Edge> shortcuts_;  // that the last node to be weighed needs
    std::vector<double> totals_;
    std::vector<std::int32_t> reached_;
    std::vector<std::pair<double, std::int32_t>> heap_;
    Index work_ = 0;
};

}  // namespace

std::optional<Contraction> contract(Index node_count, std::vector<Edge>& edges, Index budget, Index most_edges,
                                    Watch& watch) {
    return Contractor(node_count, edges, watch).run(budget, most_edges);
}

}  // namespace mazewalk
