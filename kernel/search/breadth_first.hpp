// Breadth-first search over any node. spaces/space.hpp says what a space provides.
#pragma once

#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// Calls `reach(node, steps)` for each node within the limit, and `arrive(from, to, code, is_first)` for each move
// that it tries. Returns a word for each block, with a bit for each node reached.
template <class Space, class Reach, class Arrive, class Node = typename Space::Node>
std::vector<Word> breadth_first(const Space& space, const std::vector<Node>& starts, Index limit, Watch& watch,
                                Reach reach, Arrive arrive) {
    std::vector<Word> reached(std::size_t(space.block_count()));
    WorkList<Node> queue;
    const auto offer = [&queue, space, &arrive, seen = reached.data()](Node from, Node node, int code, bool is_allowed)
                           MAZEWALK_INLINE_LAMBDA {
                               Word& block = seen[space.block_of(node)];
                               const Word fresh = Word{is_allowed} << bit_of(cell_of(node)) & ~block;
                               block |= fresh;
                               *queue.tail = node;
                               queue.tail += fresh != 0;
                               arrive(from, node, code, fresh != 0);
                           };
    for (const Node& start : starts) queue.make_room(1), offer(start, start, kNoMove, true);
    for (Index steps = 0; !queue.empty(); ++steps) {
        for (Index left = queue.size(); left > 0; --left) {
            const Node node = *queue.head++;
            reach(node, steps);
            watch.searched(1);
            if (steps == limit) continue;
            queue.make_room(Space::kMoves);
            space.each_move(node, [&](int code, Node next, auto, bool is_allowed)
                                      MAZEWALK_INLINE_LAMBDA { offer(node, next, code, is_allowed); });
            space.each_link(node, [&](Node next, auto) { queue.make_room(1), offer(node, next, kLink, true); });
        }
    }
    return reached;
}

}  // namespace mazewalk
