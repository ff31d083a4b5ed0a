#include "index/hierarchy.hpp"

#include <array>

#include "core/scratch.hpp"

namespace mazewalk {
namespace {

struct Memory {
    // By node, then from the start and from the goal. A total of 0 stands for infinity, so the others are 1 too high.
    Zeroed<double> totals;
    Zeroed<std::int32_t> arcs;  // by which each was reached, or -1 from the end itself
    std::vector<Index> touched;
    std::vector<std::pair<double, Index>> heap;
    std::vector<std::int32_t> trail;

    std::size_t bytes() const { return totals.bytes() + arcs.bytes(); }
    void tidy() {
        for (Index slot : touched) totals[slot] = 0;
        touched.clear(), heap.clear(), trail.clear();
    }
};

}  // namespace

Hierarchy::Hierarchy(const Grid& grid, double diagonal_cost, Span<char> block)
    : grid_(grid), diagonal_cost_(diagonal_cost) {
    outlooks_ = next_array<Outlook>(block), cells_ = next_array<Cell>(block),
    first_arcs_ = next_array<std::int32_t>(block);
    arcs_ = next_array<Arc>(block), details_ = next_array<Detail>(block), moves_ = next_array<std::uint8_t>(block);
    if (outlooks_.count != grid.cell_count() || first_arcs_.count != cells_.count + 1 ||
        details_.count != arcs_.count) {
        throw std::invalid_argument("the index does not fit the grid");
    }
}

std::optional<Path> Hierarchy::path(Cell start, Cell goal, Watch& watch) const {
    Path path{goal, {}};
    if (const Stroke direct(goal, start); is_clear(&outlooks_[grid_.flat(goal)], grid_.cols, direct)) {
        return direct.append_to(path.back), path;
    }

    const Lease<Memory> memory;
    memory->totals.fit(2 * cells_.count + 1), memory->arcs.fit(2 * cells_.count + 1);
    double* const totals = memory->totals.data();
    auto& heap = memory->heap;
    // Positive floats are in the order of their bits, and 0 minus 1 is above them all.
    const auto is_below = [](double one, double other) { return load_word(&one) - 1 < load_word(&other) - 1; };
    const auto estimate = [&, ends = std::array{goal, start}](Index slot) {
        const Cell cell = cells_[slot / 2], end = ends[std::size_t(slot % 2)];
        const Index rows = gap(cell.row, end.row), cols = gap(cell.col, end.col);
        return double(rows + cols) + (diagonal_cost_ ? diagonal_cost_ - 2 : 0) * double(std::min(rows, cols));
    };
    double best = kInfinity;
    std::int32_t top = -1;
    const auto offer = [&](Index slot, double total, std::int32_t arc) MAZEWALK_INLINE_LAMBDA {
        if (!is_below(total, totals[slot])) return;
        const double key = total + estimate(slot);
        if (key >= best) return;
        totals[slot] = total, memory->arcs[slot] = arc, memory->touched.push_back(slot);
        if (totals[slot ^ 1] && total + totals[slot ^ 1] - 1 < best)
            best = total + totals[slot ^ 1] - 1, top = std::int32_t(slot / 2);
        heap.push_back({key, slot}), std::push_heap(heap.begin(), heap.end(), std::greater<>());
    };
    for (const Index side : {0, 1}) {
        const Outlook& end = outlooks_[grid_.flat(side ? goal : start)];
        const auto join = [&](Index node, int straights, int diagonals) {
            offer(2 * node + side, 1 + straights + diagonals * diagonal_cost_, -1);
        };
        end.corner >= 0 ? join(end.corner, 0, 0) : each_corner_in_sight(&end, grid_.cols, join);
    }
    watch.searched(4 * Index(heap.size()));
    while (!heap.empty() && heap.front().first < best) {
        const auto [key, slot] = heap.front();
        const double total = totals[slot];
        std::pop_heap(heap.begin(), heap.end(), std::greater<>()), heap.pop_back();
        if (key > total + estimate(slot)) continue;
        const Index side = slot % 2;
        const std::int32_t first = first_arcs_[slot / 2], end = first_arcs_[slot / 2 + 1];
        watch.searched(4 + end - first);
        // If a higher node gives a shorter way here, no shortest path rises through this one.
        bool is_detour = false;
        for (std::int32_t arc = first; arc < end; ++arc) {
            const double above = totals[2 * Index{arcs_[arc].to} + side];
            is_detour |= (above != 0) & (above + arcs_[arc].length < total * (1 - 1e-13));
        }
        for (std::int32_t arc = first; !is_detour && arc < end; ++arc)
            offer(2 * Index{arcs_[arc].to} + side, total + arcs_[arc].length, arc);
    }
    if (top < 0) return std::nullopt;

    // Up from the goal, and down to the start.
    path.back.reserve(std::size_t(best));
    Index node = top;
    for (std::int32_t arc; (arc = memory->arcs[2 * node + 1]) >= 0; node = arcs_[arc].from)
        memory->trail.push_back(arc);
    Stroke(goal, cells_[node]).append_to(path.back);
    std::for_each(memory->trail.rbegin(), memory->trail.rend(),
                  [&](std::int32_t arc) { unpack(arc, true, path.back); });
    node = top;
    for (std::int32_t arc; (arc = memory->arcs[2 * node]) >= 0; node = arcs_[arc].from) unpack(arc, false, path.back);
    Stroke(cells_[node], start).append_to(path.back);
    return path;
}

void Hierarchy::unpack(std::int32_t arc, bool is_rising, std::vector<std::uint8_t>& moves) const {
    const Detail& detail = details_[arc];
    if (detail.steps) {
        const std::uint8_t* const first = &moves_[detail.first_move];
        const auto added = moves.insert(moves.end(), first, first + detail.steps);
        if (!is_rising)
            std::transform(std::reverse_iterator(first + detail.steps), std::reverse_iterator(first), added,
                           [](std::uint8_t move) { return move ^ 2; });
    } else if (detail.halves[0] < 0) {
        const Cell from = cells_[arcs_[arc].from], to = cells_[arcs_[arc].to];
        (is_rising ? Stroke(from, to) : Stroke(to, from)).append_to(moves);
    } else {
        unpack(detail.halves[!is_rising], false, moves), unpack(detail.halves[is_rising], true, moves);
    }
}

}  // namespace mazewalk
