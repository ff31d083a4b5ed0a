// Fast sweeping inside windows, with A* or Dijkstra's algorithm between them, on a flat grid with four or eight moves.
//
// A window is settled as a whole with vector instructions (sweeps.hpp). An edge that improves goes to the window
// beside it, which joins the queue under the lowest of the new totals. A window may be settled several times, but the
// totals that remain are exactly those of Dijkstra's algorithm.
#pragma once

#include <optional>

#include "core/watch.hpp"
#include "tuned/fast_sweeping/window.hpp"

namespace mazewalk {

// Where the windows of a grid lie. They are numbered row by row.
struct WindowLayout {
    explicit WindowLayout(const Grid& grid)
        : rows(std::max((grid.rows + kPitch - 2) / kPitch, 1)), cols(std::max((grid.cols + kPitch - 2) / kPitch, 1)) {}
    Index count() const { return Index{rows} * cols; }
    Index number(Cell corner) const { return Index{corner.row / kPitch} * cols + corner.col / kPitch; }

    bool has(Cell corner) const {
        return corner.row >= 0 && corner.col >= 0 && corner.row / kPitch < rows && corner.col / kPitch < cols;
    }

    // The corner of the last window that holds the cell.
    Cell corner_at(Cell cell) const {
        return {std::min(cell.row / kPitch, rows - 1) * kPitch, std::min(cell.col / kPitch, cols - 1) * kPitch};
    }
    std::int32_t rows, cols;
};

// False if a sum might overflow, or swallow a move. A flow and an index also need every move to have a cost.
bool suits_sweeps(const Grid& grid, const Tariff& tariff, bool takes_free_cells = false);

// What a cost of 1 comes to, if whole numbers can stand for the costs; otherwise 0.
Whole whole_unit(const Grid& grid, const Tariff& tariff);

std::optional<Path> sweep_path(const Grid& grid, const Tariff& tariff, const Cells& starts, const Guide& guide,
                               Watch& watch);

// Fills `totals`. `moves` may be null; otherwise it is filled with kNoMove, and takes each cell's move back.
void sweep_map(const Grid& grid, const Tariff& tariff, const Cells& starts, double limit, double* totals,
               std::uint8_t* moves, Watch& watch);

}  // namespace mazewalk
