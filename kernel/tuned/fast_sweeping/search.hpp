// Fast sweeping inside windows, with A* or Dijkstra's algorithm between them, on a flat grid of squares or hexagons.
//
// A window is settled as a whole with vector instructions (sweeps.hpp). An edge that improves goes to the window
// beside it, which joins the queue under the lowest of the new totals. A window may be settled several times, but the
// totals that remain are exactly those of Dijkstra's algorithm.
#pragma once

#include <optional>

#include "core/flow.hpp"
#include "core/rules.hpp"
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
bool suits_sweeps(const Sheet& sheet, bool takes_free_cells);

// What a cost of 1 comes to, if whole numbers can stand for the costs; otherwise 0.
Whole whole_unit(const Sheet& sheet);

// `compass` may be null. Only where the tariff says all may a cell be free.
std::optional<Path> sweep_path(const Sheet& sheet, const Cells& starts, Cell goal, const Compass* compass,
                               Watch& watch);

// Fills `totals`. `flow` is null, or in a reversed world takes each cell's move.
void sweep_map(const Sheet& sheet, const Cells& starts, double limit, double* totals, Flow* flow, Watch& watch);

}  // namespace mazewalk
