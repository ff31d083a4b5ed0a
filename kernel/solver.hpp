// Picks the search that suits a query, and keeps what a grid's queries share.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "jump_lines.hpp"
#include "watch.hpp"

namespace mazewalk {

class Solver {
public:
    explicit Solver(Grid grid) : grid_(grid) {}
    const Grid& grid() const { return grid_; }

    std::optional<Path> path(const Cells& starts, const Cells& goals, Rules rules, bool straightest, Watch& watch);
    void step_map(const Cells& starts, Rules rules, Index limit, std::int32_t* steps, Watch& watch) const;
    void cost_map(const Cells& starts, Rules rules, double limit, double* totals, Watch& watch) const;

    // Writes the path's cells from start to goal, and returns its cost.
    double unfold(const Path& path, Rules rules, Cell* cells) const;

private:
    const JumpLines& jump_lines();

    const Grid grid_;
    std::mutex lines_lock_;
    std::unique_ptr<JumpLines> lines_;
};

}  // namespace mazewalk
