// What kind of map a grid is, as far as the choice of a search depends on it.
#pragma once

#include "core/cpu.hpp"
#include "core/watch.hpp"
#include "tuned/room_bfs/lattice.hpp"

namespace mazewalk {

struct MapKind {
    MapKind(const Grid& grid, Watch&) : lattice(Lattice::of(grid)), is_cluttered_(has_many_corners(grid)) {}

    const std::optional<Lattice> lattice;

    // Among many corners, jumps are short.
    bool favours_sweeps() const { return is_cluttered_ && runs_vector_code(); }

private:
    const bool is_cluttered_;

    // By a sample of blocks, whose steps share no factor with the usual sizes of rooms.
    static bool has_many_corners(const Grid& grid) {
        constexpr Index kCellsPerCorner = 14;
        Index corners = 0, cells = 0;
        for (Index at = 0; at < std::min<Index>(grid.cell_count() / 64 + 1, 256); ++at) {
            const Word open =
                grid.block_at({std::int32_t(at * 7919 % grid.rows), std::int32_t(at * 104729 % 1000003 % grid.cols)});
            const Word a = open, b = open >> 1, c = open >> 8, d = open >> 9, inside = ~kRightColumn >> 8;
            corners += count_bits(((a & b & (c ^ d)) | (c & d & (a ^ b))) & inside);
            cells += count_bits(open & inside);
        }
        return corners * kCellsPerCorner > cells;
    }
};

}  // namespace mazewalk
