// Makes a contraction hierarchy (Geisberger and others, 2008) of an undirected graph.
//
// The nodes are taken out one by one, least important first. Wherever that would lengthen a shortest path, a shortcut
// joins two neighbours. Every shortest path can then be made of edges that rise in that order and then fall.
#pragma once

#include <optional>
#include <vector>

#include "core/watch.hpp"

namespace mazewalk {

struct Edge {
    double length;
    std::int32_t ends[2];
    std::int32_t halves[2];  // of a shortcut: the edges from each end to the node that it skips. Otherwise -1
};

struct Contraction {
    std::vector<std::int32_t> order;                // of the nodes
    std::vector<std::vector<std::int32_t>> rising;  // by node: its edges to those that were taken out later
};

// Adds the shortcuts to `edges`. Gives up after looking along `budget` edges, or once there are `most_edges`.
std::optional<Contraction> contract(Index node_count, std::vector<Edge>& edges, Index budget, Index most_edges,
                                    Watch& watch);

}  // namespace mazewalk
