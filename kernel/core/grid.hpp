// The values that every search shares.
//
// A grid is one bit a cell, set where the cell is open, in 8x8 tiles of one word: bit 8 * row + col.
// A ring of wall tiles surrounds it, so no search checks bounds.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

#include "core/bits.hpp"

namespace mazewalk {

constexpr Word kLeftColumn = 0x0101010101010101;
constexpr Word kRightColumn = kLeftColumn << 7;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Sums stop here instead of becoming infinite, which would read as a wall.
constexpr double kHighestCost = std::numeric_limits<double>::max();
constexpr double kTolerance = 1e-9;  // costs this close, relatively, are equal
constexpr Index kNoLimit = Index{1} << 60;
constexpr Index kMostSteps = std::numeric_limits<std::int32_t>::max();

inline constexpr auto kIgnore = [](auto...) {};

struct Cell {
    std::int32_t row, col;
    bool operator==(Cell other) const { return row == other.row && col == other.col; }
    bool operator!=(Cell other) const { return !(*this == other); }
    bool operator<(Cell other) const { return row != other.row ? row < other.row : col < other.col; }
};
using Cells = std::vector<Cell>;

// Diagonal 4 + i lies between straight moves i and (i + 1) % 4, and `move ^ 2` is the way back.
enum Move : std::uint8_t { kUp, kLeft, kDown, kRight, kUpLeft, kDownLeft, kDownRight, kUpRight, kStay };
constexpr std::uint8_t kLink = 254, kNoMove = 255;  // codes that no space gives to a step
constexpr int kRowStep[] = {-1, 0, 1, 0, -1, 1, 1, -1};
constexpr int kColStep[] = {0, -1, 0, 1, -1, -1, 1, 1};

inline Cell after(Cell cell, int move, int times = 1) {
    return {cell.row + kRowStep[move] * times, cell.col + kColStep[move] * times};
}

// The general searches take any node that lies in a cell.
inline Cell cell_of(Cell cell) { return cell; }

inline Index gap(Index a, Index b) { return std::abs(a - b); }
inline Index manhattan(Cell a, Cell b) { return gap(a.row, b.row) + gap(a.col, b.col); }

// What a move costs on a flat grid of rectangles.
struct Tariff {
    double down, across, diagonal;  // lengths; the last is 0 for four moves
    int open_sides;                 // how many of the two cells beside a diagonal must be open
    double share_left;              // of the price, which is paid for the cell that is left: 0, 1, or 0.5 for the mean

    bool is_plain() const { return down == 1 && across == 1 && share_left == 0; }
    bool joins_corners() const { return diagonal && open_sides == 0; }
    int moves() const { return diagonal ? 8 : 4; }
    double rate(double left, double entered) const {
        return share_left ? left * share_left + entered * (1 - share_left) : entered;
    }
    double length(int move) const { return move >= 4 ? diagonal : move & 1 ? across : down; }
};

// A path as the searches find it: backwards from the goal.
struct Path {
    Cell goal;
    std::vector<std::uint8_t> back;  // `code ^ 2` for each move, which on a flat grid is the move back
    Cells link_tails{};              // where each link among them begins

    void prepend(Cell from, std::uint8_t move) {
        back.push_back(move ^ 2);
        if (move == kLink) link_tails.push_back(from);
    }
};

// For a search that finds a path forwards: each cell but the last, with the move that leaves it.
using Legs = std::vector<std::pair<Cell, std::uint8_t>>;

inline Path path_of(const Legs& legs, Cell goal) {
    Path path{goal, {}};
    for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) path.prepend(leg->first, leg->second);
    return path;
}

// Both corners are inside the box.
struct Box {
    Cell first, last;
    static Box around(const Cells& cells) {
        Box box{cells.front(), cells.front()};
        for (Cell cell : cells) box = box.with(cell);
        return box;
    }
    Box with(Cell cell) const {
        return {{std::min(first.row, cell.row), std::min(first.col, cell.col)},
                {std::max(last.row, cell.row), std::max(last.col, cell.col)}};
    }
    Index area() const { return (Index{last.row} - first.row + 1) * (Index{last.col} - first.col + 1); }
    bool contains(Cell cell) const {
        return cell.row >= first.row && cell.row <= last.row && cell.col >= first.col && cell.col <= last.col;
    }
};

inline Index tiles_across(Index cells) { return (cells + 7) / 8 + 2; }
inline int bit_of(Cell cell) { return (cell.row & 7) * 8 + (cell.col & 7); }
inline Cell corner_of(Cell cell) { return {cell.row & ~7, cell.col & ~7}; }
inline Cell cell_at(Cell corner, int bit) { return {corner.row + (bit >> 3), corner.col + (bit & 7)}; }

// A bit for each column that has any cell.
inline std::uint8_t columns_of(Word tile) {
    for (int half : {32, 16, 8}) tile |= tile >> half;
    return std::uint8_t(tile);
}

// With rows for columns.
inline Word transposed(Word tile) {
    Word swap = (tile ^ tile >> 7) & 0x00aa00aa00aa00aa;
    tile ^= swap ^ swap << 7;
    swap = (tile ^ tile >> 14) & 0x0000cccc0000cccc;
    tile ^= swap ^ swap << 14;
    swap = (tile ^ tile >> 28) & 0x00000000f0f0f0f0;
    return tile ^ swap ^ swap << 28;
}

struct Grid {
    // With no tiles yet.
    static Grid blank(Index rows, Index cols) {
        return {nullptr, std::int32_t(rows), std::int32_t(cols), tiles_across(cols)};
    }

    const Word* tiles;
    std::int32_t rows, cols;
    Index stride;  // tiles in a row of tiles
    const double* costs = nullptr;
    double least_cost = 1, dearest_cost = 1;    // of those that are finite
    double least_paid = 1;                      // of those above 0
    const std::uint8_t* small_costs = nullptr;  // the same, if they fit. An eighth of the memory is quicker to read

    Grid without_costs() const { return {tiles, rows, cols, stride}; }
    Index cell_count() const { return Index{rows} * cols; }
    Index tile_count() const { return tiles_across(rows) * stride; }
    Index flat(Cell cell) const { return Index{cell.row} * cols + cell.col; }
    Box whole() const { return {{0, 0}, {rows - 1, cols - 1}}; }
    Index tile_of(Cell cell) const { return ((cell.row >> 3) + 1) * stride + (cell.col >> 3) + 1; }
    bool is_open(Cell cell) const { return (tiles[tile_of(cell)] >> bit_of(cell)) & 1; }
    bool contains(Cell cell) const { return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols; }

    // What a unit of length costs between two open cells. `share_left` is as in `Tariff`.
    double rate(Cell from, Cell to, double share_left) const {
        return costs ? share_left * costs[flat(from)] + (1 - share_left) * costs[flat(to)] : 1;
    }

    // The open cells of the 8x8 block at any corner, as a tile. The corner may lie up to 8 cells above or to the left.
    Word block_at(Cell corner) const {
        const Word* const first = tiles + tile_of(corner);
        const int down = 8 * (corner.row & 7), right = corner.col & 7;
        const auto column = [&](Index at) { return first[at] >> down | first[at + stride] << 1 << (63 - down); };
        const Word kept = kLeftColumn * (0xff >> right);
        return (column(0) >> right & kept) | (column(1) << (8 - right) & ~kept);
    }

    // The box, grown by `margin` on each side as far as the grid allows.
    Box grown(Box box, Index margin) const {
        const auto inside = [](Index value, Index size) { return std::int32_t(std::clamp<Index>(value, 0, size - 1)); };
        return {{inside(box.first.row - margin, rows), inside(box.first.col - margin, cols)},
                {inside(box.last.row + margin, rows), inside(box.last.col + margin, cols)}};
    }
};

}  // namespace mazewalk
