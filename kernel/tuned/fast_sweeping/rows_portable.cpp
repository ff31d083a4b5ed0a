// A row of a window in plain C++. This is also the definition of what the AVX2 version does.
#include <cmath>

#include "tuned/fast_sweeping/window.hpp"

namespace mazewalk {
namespace {

template <class Lane>
struct Row {
    using Number = Lane;
    Number lanes[8];

    template <class Make>
    static MAZEWALK_INLINE Row of(Make lane) {
        return {{lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)}};
    }
    static Row all(double value) {
        return of([=](int) { return Number(value); });
    }
    template <class Given>
    static Row load(const Given* from) {
        return of([=](int at) { return Number(from[at]); });
    }

    // kUnreached where that row of the tile has a bit, and 0 elsewhere.
    static Row unreached_at(Word tile, int row) {
        static constexpr Number kChoices[] = {0, kUnreached<Number>};
        return of([=](int at) { return kChoices[tile >> (8 * row + at) & 1]; });
    }
    void store(Number* to) const { std::copy_n(lanes, 8, to); }

    Row operator+(const Row& other) const {
        return of([&](int at) { return lanes[at] + other.lanes[at]; });
    }
    Row operator*(const Row& other) const {
        return of([&](int at) { return lanes[at] * other.lanes[at]; });
    }

    // Each value moves to the next lane, or to the one before.
    Row rotated_up() const {
        return of([&](int at) { return lanes[(at + 7) % 8]; });
    }
    Row rotated_down() const {
        return of([&](int at) { return lanes[(at + 1) % 8]; });
    }

    // With kUnreached where `one` is not less than `other`.
    Row kept_if_below(const Row& one, const Row& other) const {
        return of([&](int at) { return one.lanes[at] < other.lanes[at] ? lanes[at] : kUnreached<Number>; });
    }

    // A bit for each lane that is less than the other's.
    unsigned below(const Row& other) const {
        unsigned bits = 0;
        for (int at = 0; at < 8; ++at) bits |= unsigned{lanes[at] < other.lanes[at]} << at;
        return bits;
    }
    Number least() const { return *std::min_element(lanes, lanes + 8); }

    // These take eight rows. `to` may be `from`.
    static bool are_equal(const Row* ones, const Row* others) { return !std::memcmp(ones, others, 8 * sizeof(Row)); }
    static void transpose(const Row* from, Row* to) {
        for (int row = 0; row < 8; ++row) {
            for (int col = 0; col <= row; ++col) {
                const Number lower = from[row].lanes[col], upper = from[col].lanes[row];
                to[col].lanes[row] = lower, to[row].lanes[col] = upper;
            }
        }
    }
};

template <class Number>
Row<Number> min(const Row<Number>& one, const Row<Number>& other) {
    return Row<Number>::of([&](int at) { return one.lanes[at] < other.lanes[at] ? one.lanes[at] : other.lanes[at]; });
}
template <class Number>
Row<Number> max(const Row<Number>& one, const Row<Number>& other) {
    return Row<Number>::of([&](int at) { return one.lanes[at] > other.lanes[at] ? one.lanes[at] : other.lanes[at]; });
}

using Reals = Row<double>;
using Wholes = Row<Whole>;

// Written out lane by lane and row by row, it would take half a minute to compile.
#undef MAZEWALK_UNROLL
#define MAZEWALK_UNROLL MAZEWALK_KEEP_LOOP
#include "tuned/fast_sweeping/sweeps.hpp"

}  // namespace

WindowCode portable_window_code(const Tariff& tariff) { return code_for(tariff); }

}  // namespace mazewalk
