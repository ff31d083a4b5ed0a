// Lets a long search report its progress and be stopped.
#pragma once

#include <algorithm>
#include <chrono>

#include "core/bits.hpp"

namespace mazewalk {

class Watch {
public:
    // `report` gets the cells searched so far, and throws to stop the search.
    using Report = void (*)(void* context, Index cells);
    Watch(Report report, void* context) : report_(report), context_(context) {}

    void searched(Index cells) {
        cells_ += cells;
        if (cells_ >= next_look_) look_at_clock();
    }

    // The searches count in rough proportion to their time, so that two can be compared without a clock.
    Index work() const { return cells_; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr Index kCellsBetweenLooks = 1 << 16;

    // A report waits for the interpreter's lock, so short searches make none.
    void look_at_clock() {
        next_look_ = cells_ + kCellsBetweenLooks;
        const auto now = Clock::now();
        if (last_report_ == Clock::time_point{}) last_report_ = now;
        if (now - last_report_ < std::chrono::milliseconds(100)) return;
        last_report_ = now;
        report_(context_, cells_);
    }

    Report report_;
    void* context_;
    Index cells_ = 0, next_look_ = kCellsBetweenLooks;
    Clock::time_point last_report_{};
};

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
