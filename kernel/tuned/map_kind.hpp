// What kind of map a grid is, as far as the choice of a search depends on it.
#pragma once

#include "core/cpu.hpp"
#include "core/watch.hpp"
#include "tuned/room_bfs/lattice.hpp"

namespace mazewalk {

struct MapKind {
    MapKind(const Grid& grid, Watch&) : lattice(Lattice::of(grid)), cells_per_corner_(cells_per_corner(grid)) {}

    const std::optional<Lattice> lattice;

    // Among many corners, jumps are short. The narrower the vectors, the longer they still beat windows.
    bool favours_sweeps() const {
#ifdef MAZEWALK_NO_VECTORS
        return false;
#else
        return runs_vector_code() && cells_per_corner_ < (use_avx2() ? 14 : 5);
#endif
    }

private:
    const double cells_per_corner_;

    // By a sample of blocks, whose steps share no factor with the usual sizes of rooms.
    static double cells_per_corner(const Grid& grid) {
        Index corners = 0, cells = 0;
        for (Index at = 0; at < std::min<Index>(grid.cell_count() / 64 + 1, 256); ++at) {
            const Word open =
                grid.block_at({std::int32_t(at * 7919 % grid.rows), std::int32_t(at * 104729 % 1000003 % grid.cols)});
            const Word a = open, b = open >> 1, c = open >> 8, d = open >> 9, inside = ~kRightColumn >> 8;
            corners += count_bits(((a & b & (c ^ d)) | (c & d & (a ^ b))) & inside);
            cells += count_bits(open & inside);
        }
        return corners ? double(cells) / double(corners) : kInfinity;
    }
};

}  // namespace mazewalk
