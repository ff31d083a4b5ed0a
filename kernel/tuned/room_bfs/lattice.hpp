// The rooms of a maze whose corridors are one cell wide.
//
// In such a maze only every second row has moves along it, and only every second column. A path can turn only where
// those cross, in a room. Every other open cell is part of a door between two rooms.
#pragma once

#include <optional>

#include "core/grid.hpp"

namespace mazewalk {

// The rows, or the columns, that hold rooms. They lie two apart, or three at a seam, and no line is further than one
// from the closest.
struct RoomLines {
    struct Run {
        std::int32_t first, end;  // of the lines that no seam parts, by number
    };
    std::vector<std::int32_t> places;   // by number
    std::vector<std::int32_t> numbers;  // by place; -1 for a line without rooms
    std::vector<Run> runs;
};

struct Lattice {
    RoomLines rows, cols;

    // Nothing if the grid is no such maze, has many seams, or is too large for search.hpp.
    static std::optional<Lattice> of(const Grid& grid);
};

}  // namespace mazewalk
