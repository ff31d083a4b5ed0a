#include "agents/crowd.hpp"

#include "spaces/grid_space.hpp"

namespace mazewalk {

Crowd::Crowd(const Grid& grid, const World& world, const Cells& first_cells, const Cells& last_cells, Watch& watch)
    : cells(CellSet(grid).in_row_order()), first_exits_{0} {
    std::vector<Spot> spots(std::size_t(grid.cell_count()));
    for (std::size_t spot = 0; spot < cells.size(); ++spot) spots[grid.flat(cells[spot])] = Spot(spot);
    for (Cell cell : first_cells) starts.push_back(spots[grid.flat(cell)]);
    for (Cell cell : last_cells) goals.push_back(spots[grid.flat(cell)]);
    const GridSpace<> space(grid, world);
    for (Cell cell : cells) {
        const auto add = [&](Cell to, double = 0) {
            if (to != cell) exits_.push_back(spots[grid.flat(to)]);
        };
        space.each_move(cell, [&](int, Cell to, double, bool is_allowed) { is_allowed ? add(to) : void(); });
        space.each_link(cell, add);
        const auto own = exits_.begin() + Index(first_exits_.back());
        std::sort(own, exits_.end());
        exits_.erase(std::unique(own, exits_.end()), exits_.end());
        first_exits_.push_back(exits_.size());
        watch.searched(4);
    }
}

void Crowd::measure(Planner& planner, const World& world, Agent first, Agent last, Watch& watch) {
    const Grid& grid = planner.grid();
    std::vector<std::int32_t> map(std::size_t(grid.cell_count()));
    const auto copy = [&](auto* row) {
        // A cell that was not reached has -1, which becomes `far_`.
        for (Cell cell : cells) *row++ = map[grid.flat(cell)] & far_;
    };
    for (Agent agent = first; agent < last; ++agent) {
        planner.step_map(*world.reversed, {cells[goals[agent]]}, kNoLimit, map.data(), watch);
        const std::size_t at = std::size_t(agent) * cells.size();
        bytes_per_step() == 2 ? copy(static_cast<std::uint16_t*>(table_) + at) : copy(static_cast<Time*>(table_) + at);
    }
}

}  // namespace mazewalk
