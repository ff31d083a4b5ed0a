#include "index/corners.hpp"

namespace mazewalk {

std::vector<Outlook> find_corners(const Grid& grid, Cells& corners, Watch& watch) {
    std::vector<Outlook> outlooks(std::size_t(grid.cell_count()), Outlook{{}, -1, 0});
    const auto at = [&](Cell cell) -> Outlook& { return outlooks[std::size_t(grid.flat(cell))]; };
    const auto look = [&](Cell cell, int move) {
        const Cell next = after(cell, move);
        at(cell).stops[move] = std::uint16_t(!grid.is_open(next)    ? 2
                                             : at(next).corner >= 0 ? 3
                                                                    : at(next).stops[move] + 2);
    };
    for (Cell cell{0, 0}; cell.row < grid.rows; ++cell.row, watch.searched(grid.cols)) {
        for (cell.col = 0; cell.col < grid.cols; ++cell.col) {
            if (!grid.is_open(cell)) continue;
            bool is_corner = false;
            for (int side = 0; side < 4; ++side) {
                if (!grid.is_open(after(cell, side)) || !grid.is_open(after(cell, (side + 1) & 3))) continue;
                const bool is_open = grid.is_open(after(cell, 4 + side));
                at(cell).diagonals |= std::uint32_t{is_open} << side, is_corner |= !is_open;
            }
            if (is_corner) at(cell).corner = std::int32_t(corners.size()), corners.push_back(cell);
            look(cell, kUp), look(cell, kLeft);
        }
    }
    for (Cell cell{grid.rows - 1, 0}; cell.row >= 0; --cell.row, watch.searched(grid.cols)) {
        for (cell.col = grid.cols - 1; cell.col >= 0; --cell.col) {
            if (grid.is_open(cell)) look(cell, kDown), look(cell, kRight);
        }
    }
    return outlooks;
}

bool is_clear(const Outlook* from, Index cols, const Stroke& stroke) {
    for (Index left = stroke.diagonals; left > 0; --left) {
        if (!(from->diagonals >> (stroke.diagonal - 4) & 1)) return false;
        from += kRowStep[stroke.diagonal] * cols + kColStep[stroke.diagonal];
    }
    // A way through a corner counts as blocked, since the graph has it.
    return 2 * stroke.straights < from->stops[stroke.straight];
}

}  // namespace mazewalk
