#include "core/line_of_sight.hpp"

#include <cmath>

namespace mazewalk {
namespace {

// The cost of a unit of length, as the mean along the line.
double mean_cost(const Grid& grid, Cell from, Cell to) {
    const Index rows = gap(from.row, to.row), cols = gap(from.col, to.col);
    const Index per_row = 2 * std::max<Index>(cols, 1), per_col = 2 * std::max<Index>(rows, 1);
    const Index end = per_row / 2 * per_col, down = to.row > from.row ? grid.cols : -grid.cols;
    Index next_row = rows ? per_row / 2 : end, next_col = cols ? per_col / 2 : end;
    const double* cost = grid.costs + grid.flat(from);
    double sum = 0;
    for (Index now = 0;;) {
        const Index next = std::min({next_row, next_col, end});
        sum += *cost * (double(next - now) / double(end));
        if ((now = next) == end) return sum;
        if (next_row == now) cost += down, next_row += per_row;
        if (next_col == now) cost += to.col > from.col ? 1 : -1, next_col += per_col;
    }
}

}  // namespace

bool is_visible(const Grid& grid, Cell from, Cell to) {
    const Index rows = gap(from.row, to.row), cols = gap(from.col, to.col);
    const int down = to.row > from.row ? 1 : -1, right = to.col > from.col ? 1 : -1;
    for (Index lead = cols - rows; grid.is_open(from);) {
        if (from == to) return true;
        if (lead == 0 && !(grid.is_open({from.row + down, from.col}) && grid.is_open({from.row, from.col + right})))
            break;
        const bool goes_down = lead <= 0, goes_across = lead >= 0;
        from.row += goes_down ? down : 0, from.col += goes_across ? right : 0;
        lead += (goes_down ? 2 * cols : 0) - (goes_across ? 2 * rows : 0);
    }
    return false;
}

Cells waypoints(const Grid& grid, const Cell* path, Index count, std::array<double, 2> pitch, Watch& watch) {
    const auto cost_of = [&](Cell from, Cell to) {
        const double down = pitch[0] * (to.row - from.row), across = pitch[1] * (to.col - from.col);
        return std::sqrt(down * down + across * across) * mean_cost(grid, from, to);
    };
    // What the path has cost by each cell, with the part that rounding lost: one huge cost must not hide the later
    // ones.
    std::vector<std::array<double, 2>> spent(std::size_t(grid.costs ? count : 0));
    for (std::size_t at = 1; at < spent.size(); ++at) {
        const double earlier = spent[at - 1][0], move = cost_of(path[at - 1], path[at]), sum = earlier + move;
        spent[at] = {sum, spent[at - 1][1] + (std::min(earlier, move) - (sum - std::max(earlier, move)))};
    }
    const auto joins = [&](Index first, Index last) {
        watch.searched(manhattan(path[first], path[last]) + 1);
        if (!is_visible(grid, path[first], path[last])) return false;
        if (!grid.costs) return true;
        const auto &before = spent[std::size_t(first)], &after = spent[std::size_t(last)];
        return cost_of(path[first], path[last]) <= (after[0] - before[0] + (after[1] - before[1])) * (1 + kTolerance);
    };

    std::vector<Index> kept{0};
    while (kept.back() < count - 1) {
        const Index first = kept.back();
        Index good = first + 1, bad = count;
        while (good + 1 < bad) {
            const Index tried = bad == count ? std::min(2 * good - first, count - 1) : (good + bad) / 2;
            (joins(first, tried) ? good : bad) = tried;
        }
        while (kept.size() > 1 && joins(kept[kept.size() - 2], good)) kept.pop_back();
        kept.push_back(good);
    }
    Cells cells;
    for (Index at : kept) cells.push_back(path[at]);
    return cells;
}

}  // namespace mazewalk
