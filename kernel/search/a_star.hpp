// A* over any node, which with no estimate is Dijkstra's algorithm. spaces/space.hpp says what a space provides.
#pragma once

#include <type_traits>
#include <unordered_map>

#include "core/buckets.hpp"
#include "core/cell_set.hpp"
#include "core/watch.hpp"

namespace mazewalk {

struct NoEstimate {
    template <class Node>
    double operator()(const Node&) const {
        return 0;
    }
};

// Outside the search, so that all the spaces with these types share a thread's memory.
template <class Total, class Code>
struct NodeBlock {
    Total totals[64];
    Code codes[64];  // by which each node was reached
    Word goals, taken;
};

template <class Total, class Node>
struct Waiting {
    Total total;
    Node node;
};

template <class Space, class Estimate = NoEstimate>
class AStar {
public:
    using Node = typename Space::Node;
    using Total = typename Space::Total;
    using Code = typename Space::Code;
    static constexpr bool kIsExact = std::is_integral_v<Total>;
    static constexpr Total kUnreached =
        kIsExact ? std::numeric_limits<Total>::max() : std::numeric_limits<Total>::infinity();

    struct Taken {
        Node node;
        Total total;  // a node may be taken again, with a lower one
        bool is_goal, is_again;
    };

    // `estimate(node)` is a lower bound on the cost to the goals. Those may be null, and must outlive the search.
    AStar(const Space& space, const std::vector<Node>& starts, const CellSet* goals, const Estimate& estimate,
          Watch& watch)
        : space_(space), goals_(goals), estimate_(estimate), watch_(watch) {
        memory_->blocks.fit(space.block_count());
        double first_key = starts.empty() ? 0 : kHighestCost;
        for (const Node& start : starts) first_key = std::min(first_key, estimate(start));
        memory_->queue.begin(first_key, space.low_move() / (kIsExact ? 1 : 4), space.least_move());
        for (const Node& start : starts) add_start(start, 0);
    }

    // Before the search runs.
    void add_start(const Node& node, Total total) { improve({node, total, &block_of(node), kNoMove}); }

    // The search gives up after taking so many nodes.
    void limit_work(Index nodes) { nodes_left_ = nodes; }
    bool gave_up() const { return nodes_left_ < 0; }

    // No node that is waiting has a lower total plus estimate. Infinite if none is.
    double lowest_key() { return !gave_up() && memory_->queue.advance() ? memory_->queue.floor() : kInfinity; }

    // Takes the nodes that are close to the lowest key, and calls `visit(taken)` for each.
    template <bool kNewestFirst = false, class Visit>
    void take_lowest(Visit visit) {
        const auto take = [&](Entry entry) MAZEWALK_INLINE_LAMBDA {
            Block& block = *memory_->blocks.find(space_.block_of(entry.node));
            const int bit = bit_of(cell_of(entry.node));
            if (entry.total > block.totals[bit] || --nodes_left_ < 0) return;
            const bool is_again = block.taken >> bit & 1;
            block.taken |= Word{1} << bit;
            memory_->queue.expanded(is_again);
            watch_.searched(1);
            visit(Taken{entry.node, entry.total, bool(block.goals >> bit & 1), is_again});
            if (!space_.is_outdone(entry.node, entry.total)) expand<kNewestFirst>(entry);
        };
        kNewestFirst ? memory_->queue.drain_as_stack(take) : memory_->queue.drain(take);
    }

    // Until the keys pass `bound`, which `visit` may lower. Every node within it then has its exact total.
    template <class Visit>
    void run(const double& bound, Visit visit) {
        while (lowest_key() <= std::min(bound, kHighestCost)) take_lowest(visit);
    }

    // With exact totals, the first goal to be taken. Otherwise the first in row order among those that tie.
    std::optional<Node> closest_goal() {
        std::vector<Node> reached;
        double bound = kHighestCost;
        run(bound, [&](const Taken& taken) {
            if (!taken.is_goal) return;
            reached.push_back(taken.node);
            bound = std::min(bound, taken.total * (1 + kTolerance));
            if (kIsExact) limit_work(0);
        });
        std::optional<Node> winner;
        for (const Node& goal : reached) {
            if (total(goal) <= bound && (!winner || cell_of(goal) < cell_of(*winner))) winner = goal;
        }
        return winner;
    }

    // For totals that are equal, or else further apart than a bucket is wide, as when all moves cost the same. The
    // search may then dive through a bucket, and stop at the first goal.
    std::optional<Node> first_goal() {
        std::optional<Node> goal;
        while (lowest_key() < kInfinity) {
            take_lowest<true>([&](const Taken& taken) {
                if (taken.is_goal) goal = taken.node, limit_work(0);
            });
        }
        return goal;
    }

    MAZEWALK_INLINE Total total(const Node& node) const {
        const Block* block = memory_->blocks.find(space_.block_of(node));
        return block ? block->totals[bit_of(cell_of(node))] : kUnreached;
    }

    // For a node that was reached. It is kNoMove at a start.
    Code code_into(const Node& node) const {
        return memory_->blocks.find(space_.block_of(node))->codes[bit_of(cell_of(node))];
    }
    Node link_into(const Node& node) const { return link_tails_.at(number_of(node)); }

    // Calls `visit(from, code, to)` for each move of the way to a node, the last first.
    template <class Visit>
    void walk_back(Node node, Visit visit) const {
        for (Code code; (code = code_into(node)) != kNoMove;) {
            const Node from = code == kLink ? link_into(node) : space_.predecessor(node, code);
            visit(from, code, std::exchange(node, from));
        }
    }

private:
    using Block = NodeBlock<Total, Code>;
    using Entry = Waiting<Total, Node>;
    struct Offer {
        Node node;
        Total total;
        Block* block;
        int code;
    };

    Index number_of(const Node& node) const { return 64 * space_.block_of(node) + bit_of(cell_of(node)); }

    MAZEWALK_INLINE Block& block_of(const Node& node) {
        const Index number = space_.block_of(node);
        Block* block = memory_->blocks.find(number);
        return block ? *block : add_block(number, node);
    }

    MAZEWALK_NO_INLINE Block& add_block(Index number, Node node) {
        Block& block = *memory_->blocks.add(number);
        std::fill_n(block.totals, 64, kUnreached);
        block.goals = goals_ && space_.may_end(node) ? goals_->in_tile_of(cell_of(node)) : 0;
        block.taken = 0;
        return block;
    }

    // False if the node is as cheap already.
    MAZEWALK_INLINE bool improve(const Offer& offer, bool waits = true) {
        const int bit = bit_of(cell_of(offer.node));
        if (offer.total >= offer.block->totals[bit]) return false;
        offer.block->totals[bit] = offer.total;
        offer.block->codes[bit] = Code(offer.code);
        if (waits)
            memory_->queue.push(std::min(offer.total + estimate_(offer.node), kHighestCost), {offer.total, offer.node});
        return true;
    }

    template <bool kNewestFirst>
    MAZEWALK_INLINE void expand(const Entry entry) {
        const auto after = [&](Total cost) { return std::min(entry.total + cost, std::numeric_limits<Total>::max()); };
        // Which neighbours improve is unpredictable, so they are all priced before the first branch on it.
        Offer offers[std::max(Space::kMoves, 1)], *end = offers;
        space_.each_move(entry.node, [&](int code, Node next, Total cost, bool is_allowed) MAZEWALK_INLINE_LAMBDA {
            Block& block = block_of(next);
            const Total total = after(cost);
            if constexpr (Space::kMoves == 0) {
                return improve({next, total, &block, code}, is_allowed | (block.goals >> bit_of(cell_of(next)) & 1));
            } else {
                *end = {next, total, &block, code};
                end += is_allowed & (total < block.totals[bit_of(cell_of(next))]);
            }
        });
        // In either order, the first move is taken first.
        for (Index at = 0; at < end - offers; ++at) improve(kNewestFirst ? end[-1 - at] : offers[at]);
        space_.each_link(entry.node, [&](Node next, Total cost) {
            if (improve({next, after(cost), &block_of(next), kLink})) link_tails_[number_of(next)] = entry.node;
        });
    }

    const Space space_;
    const CellSet* const goals_;
    const Estimate estimate_;
    Watch& watch_;
    Lease<BestFirstMemory<Block, Entry>> memory_;
    std::unordered_map<Index, Node> link_tails_;  // by which each node was last reached
    Index nodes_left_ = kNoLimit;
};

}  // namespace mazewalk
