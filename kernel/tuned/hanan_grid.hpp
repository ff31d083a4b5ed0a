// Four moves on a map whose rows and columns come in bands of equal ones, such as a magnified maze.
//
// Only the first and the last line of each band are searched, and the lines through the ends (a Hanan grid).
// The canonical path keeps to those, and any other cell's steps follow from the four crossings around it.
#pragma once

#include <optional>

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

struct Bands {
    Bands(const Grid& grid, Watch& watch);

    // False if too many lines are left for the search to pay.
    explicit operator bool() const { return !rows.empty(); }

    std::vector<std::int32_t> rows, cols;  // that are searched
};

// The canonical path.
std::optional<Path> hanan_path(const Grid& grid, const Bands& bands, Cell start, Cell goal, Watch& watch);

// Fills `steps`.
void hanan_steps(const Grid& grid, const Bands& bands, Cell start, std::int32_t* steps, Watch& watch);

}  // namespace mazewalk
