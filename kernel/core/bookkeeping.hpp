// What the plans do around any search.
#pragma once

#include <algorithm>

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

}  // namespace mazewalk
