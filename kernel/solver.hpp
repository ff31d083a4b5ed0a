// Picks the search that suits a query, and keeps what a grid's queries share.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "dial.hpp"
#include "jump_lines.hpp"
#include "watch.hpp"

namespace mazewalk {

class Solver {
public:
    explicit Solver(Grid grid) : grid_(grid) {}
    const Grid& grid() const { return grid_; }

    std::optional<Path> path(const Cells& starts, const Cells& goals, Rules rules, bool straightest, Watch& watch);
    void step_map(const Cells& starts, Rules rules, Index limit, std::int32_t* steps, Watch& watch) const;
    void cost_map(const Cells& starts, Rules rules, double limit, double* totals, Watch& watch);

    // `cells` is the path, unfolded.
    double cost(const Path& path, Rules rules, const Cell* cells) const;

private:
    // Made from the grid on first use.
    template <class Table>
    const Table& prepared(std::unique_ptr<Table>& table, Watch& watch) {
        const std::lock_guard<std::recursive_mutex> guard(preparing_);
        if (!table) table = std::make_unique<Table>(grid_, watch);
        return *table;
    }

    const Grid grid_;
    std::recursive_mutex preparing_;  // a signal handler may search the same grid
    std::unique_ptr<JumpLines> lines_;
    std::unique_ptr<Dial> dial_;
};

}  // namespace mazewalk
