// A* and Dijkstra's algorithm, for costs and for every rule about diagonals.
#pragma once

#include <optional>

#include "buckets.hpp"
#include "scratch.hpp"
#include "watch.hpp"

namespace mazewalk {

// Sums stop here instead of becoming infinite, which would read as a wall.
constexpr double kHighestCost = std::numeric_limits<double>::max();

class CheapestSearch {
public:
    CheapestSearch(const Grid& grid, Rules rules, Watch& watch);

    void aim(const Cells& starts, const Cells& goals);

    // Goes on for about so many cells. Returns whether the search is over; then every cell on a cheapest
    // path has its exact `total`.
    bool run(Index budget);

    std::optional<Cell> closest(const Cells& goals) const;

    // `totals` must be filled with infinity.
    void map(const Cells& starts, double limit, double* totals);

    Path walk_back(Cell goal) const;

    // The cost of getting to a cell; infinite if the search did not.
    double total(Cell cell) const {
        const Block* block = memory_->blocks.find(grid_.tile_of(cell));
        return block ? block->spots[bit_of(cell)].total : kInfinity;
    }

private:
    struct Spot {
        double total, cost;
    };
    struct Block {
        Spot spots[64];
        std::uint8_t back[64];
        Word goals;
    };
    struct Entry {
        double total;
        Cell cell;
    };

    Block& block_of(Cell cell);
    Block& add_block(Cell cell);
    double estimate(Cell cell) const;
    void begin(const Cells& starts);
    void improve(Block& block, Cell cell, double total, int back);
    template <bool kDiagonal>
    void expand(Entry entry);

    const Grid grid_;
    const Rules rules_;
    Watch& watch_;
    Lease<BestFirstMemory<Block, Entry>> memory_;
    Box goals_;                 // the estimate is the distance to this box
    double bound_ = kInfinity;  // nothing dearer is of interest
    double* totals_ = nullptr;  // for `map`
};

}  // namespace mazewalk
