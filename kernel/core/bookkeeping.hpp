// What the plans do around any search.
#pragma once

#include <algorithm>

#include "core/cpu.hpp"
#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

// The name of the search that this thread began last, which is the one that answered. The tests read it.
inline thread_local const char* begun = "";

// In pieces, since filling billions of cells takes long enough for a Ctrl-C.
template <class T>
void fill(T* cells, Index count, T value, Watch& watch) {
    constexpr Index kPiece = 1 << 22;
    for (Index at = 0; at < count; at += kPiece) {
        std::fill_n(cells + at, std::min(kPiece, count - at), value);
        watch.searched(kPiece / 256);
    }
}

// The most steps that cost no more than the limit, where each costs 1.
inline Index step_limit(const Grid& grid, double limit) {
    return limit < double(grid.cell_count()) ? Index(limit * (1 + kTolerance)) : kNoLimit;
}

inline void steps_as_costs(const std::int32_t* steps, Index count, double* totals) {
    vectorised([=] {
        // -1 becomes infinity without a branch, which the walls would make unpredictable.
        for (Index at = 0; at < count; ++at) totals[at] = steps[at] + (steps[at] < 0 ? kInfinity : 0);
    });
}

}  // namespace mazewalk
