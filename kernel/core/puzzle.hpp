// The rules that depend on how a walker came to a cell. The library's docs/puzzles.md says what each means.
#pragma once

#include <cmath>

#include "core/cell_set.hpp"

namespace mazewalk {

using Keys = std::uint32_t;  // a bit for each

// Cells that hold keys, or the doors that need them.
class KeyCells {
public:
    KeyCells() = default;
    KeyCells(const Grid& grid, std::vector<std::pair<Keys, CellSet>> sets) : sets_(std::move(sets)) {
        if (!sets_.empty()) any_.resize(std::size_t(grid.tile_count()));
        for (const auto& [key, cells] : sets_) {
            all_ |= key;
            cells.each_tile([&](Cell corner, Word bits) { any_[std::size_t(grid.tile_of(corner))] |= bits; });
        }
    }

    Keys all() const { return all_; }
    MAZEWALK_INLINE Keys at(const Grid& grid, Cell cell) const {
        return all_ && any_[std::size_t(grid.tile_of(cell))] >> bit_of(cell) & 1 ? looked_up(cell) : 0;
    }

private:
    MAZEWALK_NO_INLINE Keys looked_up(Cell cell) const {
        Keys found = 0;
        for (const auto& [key, cells] : sets_) found |= cells.has(cell) ? key : 0;
        return found;
    }

    std::vector<std::pair<Keys, CellSet>> sets_;
    std::vector<Word> any_;  // tiles
    Keys all_ = 0;
};

struct Puzzle {
    static constexpr int kMostKeys = 26, kNoHeading = 8;

    KeyCells keys, doors;  // a door that has no key needs a bit above theirs
    bool collects;
    const double* heights;  // or null
    double climb, drop, turn_cost;
    int heading;      // at the start, as a `Move`
    Index least_run;  // 0 if there is no rule on runs
    Index most_run;   // or kNoLimit
    bool slides;
    Index breaks;
    Index most_states;  // that a search may hold; beyond them it throws std::overflow_error

    // From a heading to a move, in eighths of a circle.
    static int angle(int from, int move) {
        constexpr int kEighths[] = {0, 2, 4, 6, 1, 3, 5, 7};
        return from == kNoHeading ? 0 : 4 - std::abs(std::abs(kEighths[from] - kEighths[move]) - 4);
    }
    bool has_whole_turns(std::size_t moves) const {
        return std::fmod(moves == 4 && (heading < 4 || heading == kNoHeading) ? turn_cost : turn_cost / 2, 1) == 0;
    }
    double cost_of_turn(int from, int move) const {
        return std::min(angle(from, move) * (turn_cost / 2), kHighestCost);
    }
};

// A lower bound on the cost of fetching the keys that are still needed and going on to a goal, in a maze of few cells.
// _model/key_bound.py makes it, and explains it.
struct KeyBound {
    const double* widths;   // of the branches of a tree
    const Keys* beyond;     // by cell and branch: the keys on its far side
    const Keys* before;     // by key: those that must be taken first
    const double* to_goal;  // by key, and then by cell
    Index branches;
    Keys needed;

    double operator()(Index cell, Keys held) const {
        const Keys lacking = needed & ~held;
        if (!lacking) return to_goal[Puzzle::kMostKeys + cell];
        double crossed = 0, if_last[Puzzle::kMostKeys];
        std::copy_n(to_goal, Puzzle::kMostKeys, if_last);
        for (Index at = 0; at < branches; ++at) {
            Keys other_side = beyond[cell * branches + at];
            for (int round = 0, left = int(lacking); left & other_side && round < 2 * Puzzle::kMostKeys; ++round) {
                const Keys waiting = Keys(left) & other_side;
                for (Keys here = Keys(left) & ~other_side; here; here &= here - 1) {
                    left ^= int(!(before[lowest_bit(here)] & waiting)) << lowest_bit(here);
                }
                crossed += widths[at], other_side = ~other_side;
            }
            for (Keys far = lacking & other_side; far; far &= far - 1) if_last[lowest_bit(far)] += widths[at];
        }
        double least = kInfinity;
        for (Keys last = lacking; last; last &= last - 1) least = std::min(least, if_last[lowest_bit(last)]);
        return crossed + least;
    }
};

}  // namespace mazewalk
