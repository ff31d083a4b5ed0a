#include "index/landmarks.hpp"

#include <cmath>

#include "core/scratch.hpp"
#include "tuned/flood_fill.hpp"

namespace mazewalk {
namespace {

constexpr std::uint16_t kNotReached = 65535, kHighestEntry = 65532;

// A table takes 3.3 bytes a cell. A grid of many millions gets fewer. So does one without costs, where an attempt at
// a hierarchy has already used some of the memory.
Index table_count(const Grid& grid) {
    static_assert(Compass::kMostTables == 3 * Compass::kTablesAtOnce);
    const Index sets = std::min<Index>((Index{1} << 24) / grid.cell_count(), grid.costs ? 3 : 2);
    return std::max<Index>(sets, 1) * Compass::kTablesAtOnce;
}

template <class Visit>
void each_cell(const Grid& grid, const Region& region, Visit visit) {
    for (std::size_t at = 0; at < region.tiles.size(); ++at) {
        const Index tile = region.first_tile + Index(at);
        const Cell corner{std::int32_t(tile / grid.stride - 1) * 8, std::int32_t(tile % grid.stride - 1) * 8};
        for (Word cells = region.tiles[at]; cells; cells &= cells - 1) visit(cell_at(corner, lowest_bit(cells)));
    }
}

// Among the regions of a sample of cells.
Region largest_region(const Grid& grid, bool joins_corners, Watch& watch) {
    constexpr Index kSamples = 16;
    Region largest{0, {}, 0};
    for (Index sample = 0, tile = 0; sample < kSamples && largest.cells < grid.cell_count() / 2; ++sample) {
        tile = std::max(tile, sample * (grid.tile_count() / kSamples + 1));
        while (tile < grid.tile_count() && !grid.tiles[tile]) ++tile;
        if (tile >= grid.tile_count()) break;
        const Cell corner{std::int32_t(tile / grid.stride - 1) * 8, std::int32_t(tile % grid.stride - 1) * 8};
        Region region = flood(grid, {cell_at(corner, lowest_bit(grid.tiles[tile]))}, joins_corners, watch);
        if (region.cells > largest.cells) largest = std::move(region);
    }
    return largest;
}

// All round the rim of the largest region: in each sector, the cell that is furthest from the middle.
Cells choose_landmarks(const Grid& grid, const Tariff& tariff, Index count, Watch& watch) {
    const Region region = largest_region(grid, tariff.diagonal && tariff.open_sides == 0, watch);
    Box box{{kMostSteps, kMostSteps}, {0, 0}};
    Cell any{};
    each_cell(grid, region, [&](Cell cell) { box = box.with(any = cell); });
    Cells chosen(std::size_t(count), any);
    std::vector<double> furthest(chosen.size(), 0);
    each_cell(grid, region, [&](Cell cell) {
        const double down = (cell.row - box.first.row + 0.5) / (box.last.row - box.first.row + 1.0) - 0.5;
        const double across = (cell.col - box.first.col + 0.5) / (box.last.col - box.first.col + 1.0) - 0.5;
        const double reach = std::max(std::abs(down), std::abs(across));
        if (reach == 0) return;
        // From 0 to 8, once round a square.
        const double half_lap = 2 + (down + across) / reach, lap = across >= down ? half_lap : 8 - half_lap;
        const std::size_t sector = std::size_t(lap / 8 * double(count) + 0.5) % chosen.size();
        if (reach > furthest[sector]) furthest[sector] = reach, chosen[sector] = cell;
        watch.searched(1);
    });
    return chosen;
}

// From the first table. The others may run higher, and are cut off: that weakens a bound, but keeps it true.
// Whole totals need a whole step.
double step_for(const std::vector<double>& totals, double unit) {
    double highest = 0;
    for (double total : totals) highest = std::max(highest, total < kInfinity ? total : 0);
    const double step = 1.5 * highest / kHighestEntry;
    return unit ? std::max(std::ceil(step * unit), 1.0) / unit : std::max(step, 1e-300);
}

// Copies the entries of a window's edges, and of an open cell near its middle.
void gather(const Grid& grid, Cell corner, const std::uint16_t* by_cell, Index count, std::uint16_t* sample,
            std::uint16_t* edges) {
    constexpr int kMiddle = 27;
    const Word open = grid.block_at(corner);
    const int bit = open >> kMiddle ? kMiddle + lowest_bit(open >> kMiddle) : highest_bit(open | 1);
    std::copy_n(by_cell + grid.flat(cell_at(corner, bit)) * count, count, sample);
    for (int at = 0; at < 32; ++at) {
        const int side = at / 8;
        const Cell cell = after(side < kDown ? corner : after(corner, side, kPitch), side & 1 ? kDown : kRight, at % 8);
        for (Index table = 0; table < count; ++table) {
            edges[32 * table + at] = grid.contains(cell) ? by_cell[grid.flat(cell) * count + table] : kNotReached;
        }
    }
}

}  // namespace

Index Landmarks::bytes_for(const Grid& grid) {
    const Index count = table_count(grid), windows = WindowLayout(grid).count();
    return packed_bytes<double>(1) + packed_bytes<std::uint16_t>(count * grid.cell_count()) +
           packed_bytes<std::uint16_t>(count * windows) + packed_bytes<std::uint16_t>(32 * count * windows);
}

void Landmarks::make(const Grid& grid, const Tariff& tariff, char* block, Watch& watch) {
    const WindowLayout layout(grid);
    const Index count = table_count(grid);
    ask_for_huge_pages(block, std::size_t(bytes_for(grid)));
    double& step = *reserve_array<double>(block, 1);
    std::uint16_t* const by_cell = reserve_array<std::uint16_t>(block, count * grid.cell_count());
    std::uint16_t* const samples = reserve_array<std::uint16_t>(block, count * layout.count());
    std::uint16_t* const edges = reserve_array<std::uint16_t>(block, 32 * count * layout.count());
    const Cells landmarks = choose_landmarks(grid, tariff, count, watch);
    std::vector<double> totals(std::size_t(grid.cell_count()));
    for (Index table = 0; table < count; ++table) {
        // Every second table holds the costs to its landmark. Those from one are turned upside down, to match.
        const bool leads_there = table % 2;
        Tariff way = tariff;
        if (leads_there && grid.costs) way.share_left = 1 - tariff.share_left;
        sweep_map({grid, way}, {landmarks[std::size_t(table)]}, kInfinity, totals.data(), nullptr, watch);
        if (table == 0) step = step_for(totals, whole_unit({grid, tariff}));
        const double per_step = 1 / step;
        for (Index at = 0; at < grid.cell_count(); ++at) {
            const double total = totals[std::size_t(at)];
            const auto entry = std::uint16_t(std::min<double>(total * per_step, kHighestEntry));
            by_cell[at * count + table] = total == kInfinity ? kNotReached
                                          : leads_there      ? entry
                                                             : std::uint16_t(kHighestEntry - entry);
            watch.searched(at % 16 == 0);
        }
    }
    for (Index number = 0; number < layout.count(); ++number, watch.searched(64)) {
        const Cell corner{std::int32_t(number / layout.cols) * kPitch, std::int32_t(number % layout.cols) * kPitch};
        gather(grid, corner, by_cell, count, samples + number * count, edges + 32 * number * count);
    }
}

Landmarks::Landmarks(const Grid& grid, Span<char> block) : grid_(grid) {
    step_ = next_array<double>(block), by_cell_ = next_array<std::uint16_t>(block);
    samples_ = next_array<std::uint16_t>(block), edges_ = next_array<std::uint16_t>(block);
    const Index count = table_count(grid);
    if (step_.count != 1 || by_cell_.count != count * grid.cell_count() ||
        samples_.count != count * WindowLayout(grid).count() || edges_.count != 32 * samples_.count) {
        throw std::invalid_argument("the index does not fit the grid");
    }
}

std::optional<Compass> Landmarks::compass(Cell goal) const {
    constexpr int kRounding = 2;  // more than two entries can be out by
    Compass compass{samples_.first, edges_.first, int(table_count(grid_)), step_[0], {}};
    const std::uint16_t* const entries = &by_cell_[grid_.flat(goal) * compass.tables];
    if (entries[0] == kNotReached) return std::nullopt;
    for (int table = 0; table < compass.tables; ++table)
        compass.at_goal[table] = std::uint16_t(entries[table] + kRounding);
    return compass;
}

}  // namespace mazewalk
