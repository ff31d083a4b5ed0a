// The rules that depend on how a walker came to a cell. The library's docs/puzzles.md says what each means.
#pragma once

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
};

// A lower bound on the cost of fetching the keys that are still needed and going on to a goal. It is for a maze of few
// cells, and each table has a row for each. _search/between_keys.py makes it, and explains it.
struct KeyBound {
    const double* widths;   // of the branches of a tree
    const Keys* beyond;     // for each branch: the keys on its far side
    const double* savings;  // for each key: what is saved by taking it last. Then the cost to the goal with all keys
    Index branches;
    Keys needed;

    double operator()(Index cell, Keys held) const {
        const Keys lacking = needed & ~held;
        const double* const saved = savings + cell * (Puzzle::kMostKeys + 1);
        if (!lacking) return saved[Puzzle::kMostKeys];
        double tree = 0, most_saved = -kInfinity;
        for (Index at = 0; at < branches; ++at) tree += beyond[cell * branches + at] & lacking ? widths[at] : 0;
        for (Keys left = lacking; left; left &= left - 1) most_saved = std::max(most_saved, saved[lowest_bit(left)]);
        return 2 * tree - most_saved;
    }
};

}  // namespace mazewalk
