// A* to one goal, where every move costs the same.
//
// Counted in moves, and rounded up, the bound gives whole keys. Among equal keys the newest cell goes first, which
// heads for the goal; and a cell is final when it is first taken, so it needs a bit and a byte instead of a total.
#pragma once

#include <cmath>
#include <optional>
#include <unordered_map>

#include "core/buckets.hpp"
#include "core/watch.hpp"

namespace mazewalk {

struct TakenBlock {
    Word untaken;            // of the open cells
    std::uint8_t moves[65];  // by which each cell was reached, and a place for those that come too late
};

struct Arrival {
    Cell cell;
    std::uint32_t steps, move;
};

// The grid must have no costs, and at most kMostSteps cells.
template <class Space>
std::optional<Path> unit_a_star(const Space& space, const Cells& starts, Cell goal, Watch& watch) {
    const Grid grid = space.grid();
    Lease<BestFirstMemory<TakenBlock, Arrival>> memory;
    auto& blocks = memory->blocks;
    auto& queue = memory->queue;
    blocks.fit(grid.tile_count());
    const auto block_of = [&](Cell cell) MAZEWALK_INLINE_LAMBDA -> TakenBlock& {
        const Index tile = grid.tile_of(cell);
        TakenBlock* block = blocks.find(tile);
        if (!block) (block = blocks.add(tile))->untaken = grid.tiles[tile];
        return *block;
    };
    const auto bound = space.bound_to({goal, goal});
    const double per_move = 1 / space.least_move();
    constexpr double kAlmostOne = 1 - 1e-6;  // rounds up all but the error of a whole number
    const auto key_of = [&](Cell cell, Index steps) MAZEWALK_INLINE_LAMBDA {
        return double(steps + Index(bound(cell) * per_move + kAlmostOne));
    };
    const auto offer = [&](Arrival next) MAZEWALK_INLINE_LAMBDA { queue.push(key_of(next.cell, next.steps), next); };
    const auto is_untaken = [&](Cell cell)
                                MAZEWALK_INLINE_LAMBDA { return block_of(cell).untaken >> bit_of(cell) & 1; };
    // A link's tail is that of the offer with the fewest steps, since that offer is taken first.
    std::unordered_map<Index, Arrival> link_tails;

    double first_key = kInfinity;
    for (Cell start : starts) first_key = std::min(first_key, key_of(start, 0));
    queue.begin(first_key, 1, 1);
    for (Cell start : starts) offer({start, 0, kNoMove});

    // Several cells go through each stage together, so that no branch depends on the walls.
    constexpr std::size_t kBatch = Space::kMoves <= 6 ? 64 : 4;
    Arrival batch[kBatch], found[kBatch * Space::kMoves];
    while (is_untaken(goal)) {
        if (!queue.advance()) return std::nullopt;
        std::size_t taken = 0, count = 0;
        for (std::size_t at = 0, size = queue.take_newest(batch, kBatch); at < size; ++at) {
            const Arrival here = batch[at];
            TakenBlock& block = block_of(here.cell);
            const int bit = bit_of(here.cell);
            const Word is_new = block.untaken >> bit & 1;
            block.untaken ^= is_new << bit;
            block.moves[is_new ? bit : 64] = std::uint8_t(here.move);
            batch[taken] = here, taken += is_new;
        }
        watch.searched(Index(taken));
        for (std::size_t at = 0; at < taken; ++at) {
            const Arrival here = batch[at];
            space.each_move(here.cell, [&](int move, Cell next, double, bool allowed) MAZEWALK_INLINE_LAMBDA {
                found[count] = {next, here.steps + 1, std::uint32_t(move)};
                count += is_untaken(next) & Word{allowed};
            });
            space.each_link(here.cell, [&](Cell next, double) {
                if (!is_untaken(next)) return;
                Arrival& tail = link_tails.try_emplace(grid.flat(next), here).first->second;
                if (here.steps < tail.steps) tail = here;
                offer({next, here.steps + 1, kLink});
            });
        }
        for (std::size_t at = 0; at < count; ++at) offer(found[at]);
    }

    Path path{goal, {}};
    for (Cell cell = goal;;) {
        const std::uint8_t move = block_of(cell).moves[bit_of(cell)];
        if (move == kNoMove) return path;
        cell = move == kLink ? link_tails.at(grid.flat(cell)).cell : space.predecessor(cell, move);
        path.prepend(cell, move);
    }
}

}  // namespace mazewalk
