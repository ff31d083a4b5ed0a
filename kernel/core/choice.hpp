// The planner's choices by name. Tests and benchmarks read which search ran, and can switch a tuned one off.
#pragma once

#include <atomic>
#include <iterator>

namespace mazewalk {

// The two general ones come first.
enum class Search {
    kBreadthFirst,
    kAStar,
    kGreedyWalk,
    kBitParallel,
    kHananGrid,
    kHadlock,
    kRooms,
    kLee,
    kFloodFill,
    kJumpPoint,
    kSweeps,
    kHadlockCube,
    kBidirectional,
    kDenseDijkstra,
    kHierarchy,
    kLandmarks,
    kCount
};
inline constexpr const char* kSearchNames[] = {"breadth-first", "A*",
                                               "greedy walk",   "bit-parallel",
                                               "Hanan grid",    "Hadlock",
                                               "rooms",         "Lee",
                                               "flood fill",    "jump point",
                                               "sweeps",        "Hadlock in a cube",
                                               "bidirectional", "dense Dijkstra",
                                               "hierarchy",     "landmarks"};
static_assert(std::size(kSearchNames) == std::size_t(Search::kCount));

inline std::atomic<unsigned> switched_off{0};  // a bit for each
inline thread_local Search last_begun{};       // which is the one that answered

inline bool is_on(Search search) { return !(switched_off.load(std::memory_order_relaxed) >> int(search) & 1); }

// False if it is switched off.
inline bool begin(Search search) { return is_on(search) && (last_begun = search, true); }

}  // namespace mazewalk
