// Numbers the blocks of a search over cells with states, so that its memory follows the states that it reaches.
#pragma once

#include <stdexcept>

#include "core/grid.hpp"

namespace mazewalk {

struct Situation {
    Cell cell;
    Word state;
    bool operator==(const Situation& other) const { return cell == other.cell && state == other.state; }
};

inline Cell cell_of(const Situation& node) { return node.cell; }

class StateBlocks {
public:
    // States have so many bits. If all their blocks are few, each has a fixed number, which is quicker to find.
    StateBlocks(const Grid& grid, int bits, Index most_states, bool may_leave_gaps)
        : grid_(grid), most_(most_states / 64 + 1) {
        if (may_leave_gaps && grid.tile_count() <= most_ >> bits) fixed_count_ = grid.tile_count() << bits;
    }

    Index most() const { return fixed_count_ ? fixed_count_ : most_; }
    Index count() const { return fixed_count_ ? fixed_count_ : Index(corners_.size()); }

    MAZEWALK_INLINE Index block_of(const Situation& node) {
        if (fixed_count_) return Index(node.state) * grid_.tile_count() + grid_.tile_of(node.cell);
        const Situation corner{corner_of(node.cell), node.state};
        const std::uint32_t slot = slot_of(corner);
        return slot ? slot - 1 : added(corner);
    }

    MAZEWALK_INLINE Index number_of(const Situation& node) { return 64 * block_of(node) + bit_of(node.cell); }
    Situation numbered(Index number) const {
        const Index block = number / 64, tile = block % grid_.tile_count();
        const Cell first{std::int32_t(tile / grid_.stride * 8 - 8), std::int32_t(tile % grid_.stride * 8 - 8)};
        const Situation corner =
            fixed_count_ ? Situation{first, Word(block / grid_.tile_count())} : corners_[std::size_t(block)];
        return {cell_at(corner.cell, int(number % 64)), corner.state};
    }

private:
    MAZEWALK_INLINE std::uint32_t& slot_of(const Situation& corner) {
        constexpr Word kGolden = 0x9e3779b97f4a7c15;
        const Word mixed = (corner.state * kGolden ^ Word(grid_.tile_of(corner.cell))) * kGolden;
        for (std::size_t at = (mixed >> 32) * slots_.size() >> 32;; at = (at + 1) & (slots_.size() - 1)) {
            if (!slots_[at] || corners_[slots_[at] - 1] == corner) return slots_[at];
        }
    }

    MAZEWALK_NO_INLINE Index added(Situation corner) {
        if (count() == most_) throw std::overflow_error("too many states");
        corners_.push_back(corner);
        const bool is_crowded = 3 * corners_.size() > slots_.size();
        if (is_crowded) slots_.assign(2 * slots_.size(), 0);
        for (Index at = is_crowded ? 0 : count() - 1; at < count(); ++at)
            slot_of(corners_[std::size_t(at)]) = std::uint32_t(at + 1);
        return count() - 1;
    }

    const Grid grid_;
    const Index most_;
    Index fixed_count_ = 0;
    std::vector<Situation> corners_;                                     // by block
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);  // a hash table: a block plus 1, or 0
};

}  // namespace mazewalk
