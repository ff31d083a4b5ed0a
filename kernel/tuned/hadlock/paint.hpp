// Turns flooded cells into the distances of a step map.
//
// A tile is flooded several times, and its rows in the step map lie in eight cache lines far apart. So
// levels gather in one line a tile, a byte a cell, and reach the step map in one orderly pass.
#pragma once

#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

class Painter {
public:
    Painter(const Grid& grid, Cell start, std::int32_t* steps);

    // `corner` is the tile's top-left cell. Levels must not decrease from call to call.
    void note(Index tile, Cell corner, Word cells, std::int32_t level) {
        std::int32_t& first = memory_->first_levels[tile];
        if (level - first > 254) write(tile, corner, std::exchange(first, level));
        mark_(memory_->shades[tile], cells, static_cast<std::uint8_t>(level - first + 1));
    }
    void expect(Index tile) const {
        prefetch(&memory_->first_levels[tile]);
        prefetch(&memory_->shades[tile]);
    }

    // Every cell that was not noted gets -1.
    void finish(Watch& watch);

    // 0 for a cell with nothing to write, else 1 more than its level above the tile's first.
    struct Shades {
        std::uint8_t cells[64];
    };

private:
    struct Memory {
        Zeroed<Shades> shades;
        Zeroed<std::int32_t> first_levels;
        std::size_t bytes() const { return shades.bytes() + first_levels.bytes(); }
        void tidy() {}  // `finish` has
    };
    void write(Index tile, Cell corner, std::int32_t first_level);

    const Grid grid_;
    const Cell start_;
    std::int32_t* const steps_;
    const bool vectors_;
    void (*mark_)(Shades&, Word, std::uint8_t);
    Lease<Memory> memory_;
    std::vector<bool> written_;  // by tile
    bool is_finishing_ = false;
};

}  // namespace mazewalk
