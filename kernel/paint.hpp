// Writes the distances of one tile's cells into a step map.
#pragma once

#include "grid.hpp"

namespace mazewalk {

class Painter {
public:
    Painter(const Grid& grid, Cell start, std::int32_t* steps);

    // Each of `cells`, in the tile whose top-left cell is `corner`, lies `extra` steps further from
    // the start than it would without walls.
    void paint(Cell corner, Word cells, std::int32_t extra) const;

private:
    const Grid& grid_;
    Cell start_;
    std::int32_t* steps_;
    bool vectors_;
};

}  // namespace mazewalk
