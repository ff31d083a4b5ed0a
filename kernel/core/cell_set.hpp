// A set of cells as the tiles that hold any, so that one goal and a million are both cheap.
#pragma once

#include <optional>

#include "core/grid.hpp"

namespace mazewalk {

class CellSet {
public:
    explicit CellSet(Cell cell) : patches_{{corner_of(cell), Word{1} << bit_of(cell)}} {}

    explicit CellSet(const Cells& cells) {
        patches_.reserve(cells.size());
        for (Cell cell : cells) patches_.push_back({corner_of(cell), Word{1} << bit_of(cell)});
        if (cells.empty()) return;
        std::sort(patches_.begin(), patches_.end());
        auto kept = patches_.begin();
        for (const Patch& patch : patches_) {
            if (patch.corner != kept->corner) *++kept = patch;
            kept->cells |= patch.cells;
        }
        patches_.erase(kept + 1, patches_.end());
    }

    // The open cells of `mask`.
    explicit CellSet(const Grid& mask) {
        for (std::int32_t row = 0; row < mask.rows; row += 8) {
            const Word* tile = mask.tiles + mask.tile_of({row, 0});
            for (std::int32_t col = 0; col < mask.cols; col += 8, ++tile) {
                if (*tile) patches_.push_back({{row, col}, *tile});
            }
        }
    }

    bool empty() const { return patches_.empty(); }

    // The cell, if there is exactly one.
    std::optional<Cell> only() const {
        if (patches_.size() != 1 || count_bits(patches_[0].cells) != 1) return std::nullopt;
        return cell_at(patches_[0].corner, lowest_bit(patches_[0].cells));
    }

    // The members in the same tile as `cell`.
    Word in_tile_of(Cell cell) const {
        const auto found = std::lower_bound(patches_.begin(), patches_.end(), Patch{corner_of(cell), 0});
        return found != patches_.end() && found->corner == corner_of(cell) ? found->cells : 0;
    }

    bool has(Cell cell) const { return in_tile_of(cell) >> bit_of(cell) & 1; }

    bool all_open_in(const Grid& grid) const {
        const auto is_open = [&](const Patch& patch) {
            return !(patch.cells & ~grid.tiles[grid.tile_of(patch.corner)]);
        };
        return std::all_of(patches_.begin(), patches_.end(), is_open);
    }

    // The set must not be empty.
    Box bounds() const {
        Box box{{kMostSteps, kMostSteps}, {0, 0}};
        for (auto [corner, cells] : patches_) {
            box.first.row = std::min(box.first.row, corner.row + lowest_bit(cells) / 8);
            box.last.row = std::max(box.last.row, corner.row + highest_bit(cells) / 8);
            box.first.col = std::min(box.first.col, corner.col + lowest_bit(columns_of(cells)));
            box.last.col = std::max(box.last.col, corner.col + highest_bit(columns_of(cells)));
        }
        return box;
    }

    template <class Visit>
    void each_tile(Visit visit) const {
        for (const auto& [corner, cells] : patches_) visit(corner, cells);
    }

    // Calls `visit(first, bits)` for the rows of eight cells that meet the box.
    template <class Visit>
    void each_row_within(Box box, Visit visit) const {
        const Box corners{corner_of(box.first), box.last};
        for (const auto& [corner, cells] : patches_) {
            if (!corners.contains(corner)) continue;
            const int last = std::min(box.last.row - corner.row, 7);
            for (int row = std::max(box.first.row - corner.row, 0); row <= last; ++row) {
                visit(Cell{corner.row + row, corner.col}, static_cast<std::uint8_t>(cells >> 8 * row));
            }
        }
    }

    Cells in_row_order() const {
        Cells cells;
        for (auto first = patches_.begin(), end = first; first != patches_.end(); first = end) {
            while (end != patches_.end() && end->corner.row == first->corner.row) ++end;
            for (int row = 0; row < 8; ++row) {
                for (auto patch = first; patch != end; ++patch) {
                    for (Word bits = patch->cells & Word{0xff} << 8 * row; bits; bits &= bits - 1) {
                        cells.push_back(cell_at(patch->corner, lowest_bit(bits)));
                    }
                }
            }
        }
        return cells;
    }

private:
    struct Patch {
        Cell corner;
        Word cells;
        bool operator<(const Patch& other) const { return corner < other.corner; }
    };
    std::vector<Patch> patches_;  // in row order
};

}  // namespace mazewalk
