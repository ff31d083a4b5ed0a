// A distance transform, a row at a time (Felzenszwalb and Huttenlocher), that keeps only the closest cells.
//
// Along a row, the squared distance to one column's closest target is a parabola. The lowest of them
// cuts the row into stretches, and in each only the open cells next to the parabola's foot can win.
#include "core/distance_transform.hpp"

#include <functional>
#include <numeric>

namespace mazewalk {
namespace {

struct Column {
    std::int32_t col;
    const std::int32_t *first, *last;  // the rows of its targets
};

struct Parabola {
    Index col, height;  // the foot, and the squared distance there
    Index from;         // the first column where it is the lowest
};

// Fills `rows`, which the columns point into.
std::vector<Column> by_column(const Cells& targets, Box box, std::vector<std::int32_t>& rows) {
    std::vector<std::size_t> ends(std::size_t(box.last.col - box.first.col) + 2);
    for (Cell target : targets) ++ends[std::size_t(target.col - box.first.col) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    rows.resize(targets.size());
    std::vector<Column> columns;
    for (std::size_t at = 0; at + 1 < ends.size(); ++at) {
        if (ends[at] == ends[at + 1]) continue;
        columns.push_back({box.first.col + std::int32_t(at), &rows[ends[at]], &rows[ends[at + 1] - 1]});
    }
    for (Cell target : targets) rows[ends[std::size_t(target.col - box.first.col)]++] = target.row;
    return columns;
}

// Leaves out what is further than `least`. Rows must come in order, since the columns drop the targets left behind.
void lowest_parabolas(std::vector<Column>& columns, Index row, Index least, std::vector<Parabola>& lowest) {
    lowest.clear();
    for (Column& column : columns) {
        while (column.first != column.last && gap(column.first[1], row) <= gap(column.first[0], row)) ++column.first;
        Parabola next{column.col, (*column.first - row) * (*column.first - row), 0};
        if (next.height > least) continue;
        for (; !lowest.empty(); lowest.pop_back(), next.from = 0) {
            const Parabola& last = lowest.back();
            const Index rise = next.height - last.height + next.col * next.col - last.col * last.col;
            const Index run = 2 * (next.col - last.col);
            next.from = rise > 0 ? (rise + run - 1) / run : 0;
            if (next.from > last.from) break;
        }
        lowest.push_back(next);
    }
}

// A byte for each of the eight rows in the tiles at `row`, nonzero if the row has an open cell near the window.
Word rows_with_open_cells(const Grid& grid, std::int32_t row, Box window) {
    const Word* first = grid.tiles + grid.tile_of({row, window.first.col});
    return std::accumulate(first, grid.tiles + grid.tile_of({row, window.last.col}) + 1, Word{0}, std::bit_or<>());
}

// Looks only at cells whose squared distance is at most `least`.
Cells closest_within(const Grid& grid, std::vector<Column> columns, Box window, Index least, Watch& watch) {
    Cells winners;
    std::vector<Parabola> lowest;
    Word open_rows = 0;
    for (std::int32_t row = window.first.row; row <= window.last.row; ++row) {
        if (row == window.first.row || row % 8 == 0) open_rows = rows_with_open_cells(grid, row, window);
        if (!(open_rows >> row % 8 * 8 & 0xff)) continue;
        lowest_parabolas(columns, row, least, lowest);
        const auto look = [&](const Parabola& parabola, Index col, Index end, Index step) {
            for (; col * step < end * step; col += step) {
                const Index distance = parabola.height + (col - parabola.col) * (col - parabola.col);
                if (distance > least) return;
                if (!grid.is_open({row, std::int32_t(col)})) continue;
                if (distance < least) least = distance, winners.clear();
                return winners.push_back({row, std::int32_t(col)});
            }
        };
        for (auto it = lowest.begin(); it != lowest.end(); ++it) {
            const Index end = it + 1 == lowest.end() ? grid.cols : std::min<Index>(it[1].from, grid.cols);
            look(*it, std::min(it->col, end) - 1, it->from - 1, -1);
            look(*it, std::max(it->col, it->from), end, 1);
        }
        watch.searched(window.last.col - window.first.col + 1);
    }
    return winners;
}

}  // namespace

Cells closest_open(const Grid& grid, const Cells& targets, Watch& watch) {
    const Box box = Box::around(targets);
    std::vector<std::int32_t> rows;
    const std::vector<Column> columns = by_column(targets, box, rows);
    // The answer is usually close, so a small window comes first.
    for (Index reach = 8;; reach *= 8) {
        const Box window = grid.grown(box, reach);
        const bool whole = window.area() == grid.cell_count();
        const Index least = whole ? std::numeric_limits<Index>::max() : reach * reach;
        if (Cells winners = closest_within(grid, columns, window, least, watch); whole || !winners.empty()) {
            return winners;
        }
    }
}

}  // namespace mazewalk
