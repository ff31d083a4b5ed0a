// A space is all that the searches in search/ know. It is a template parameter, so that its rules are compiled into
// their loops. Its nodes may be cells, or cells with a state. Besides what it inherits, it provides:
//
//   Node                     a value for which `cell_of(node)` is defined
//   Total                    the type of a cost: double, or an unsigned integer
//   kMoves                   the most moves that a node has; or 0 for any number, which only A* takes
//   block_count(), block_of(node)
//                            a search keeps its notes in blocks, each for one tile in one state
//   each_move(node, visit)   calls visit(code, next, cost, is_allowed); it need not branch on the last.
//                            With kMoves of 0, every move is allowed, and the last says whether `next` has moves
//                            left to try. `visit` then returns whether it lowered the total
//   predecessor(node, code)  where the move with that code came from
#pragma once

#include "core/grid.hpp"

namespace mazewalk {

struct SpaceDefaults {
    using Code = std::uint8_t;  // which is never kLink or kNoMove

    // Calls `visit(next, cost)` for the moves that no code can undo.
    template <class Node, class Visit>
    static void each_link(const Node&, Visit) {}

    // Four times the width of the queue's buckets, or with whole totals their width. It is a typical low cost.
    static double low_move() { return 1; }
    // Totals that differ by no more may be taken in any order.
    static double least_move() { return 1; }

    // Whether a path may end at a goal in this node's state.
    template <class Node>
    static bool may_end(const Node&) {
        return true;
    }

    // Told of each node that is taken. True if an earlier one can go wherever it can, as cheaply.
    template <class Node>
    static bool is_outdone(const Node&, double) {
        return false;
    }
};

}  // namespace mazewalk
