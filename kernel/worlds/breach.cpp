// Dial's algorithm, in which a move costs the walls that it lands on or has to pass.
#include "worlds/breach.hpp"

#include "core/scratch.hpp"

namespace mazewalk {
namespace {

constexpr std::size_t kBuckets = 64;  // more than any move costs

struct Block {
    Index walls[64];
    Cell parents[64];
    std::uint8_t moves[64];
    Word goals;
};

// Calls `visit(move, landing, walls)`. `walls` has a bit for each step whose landing must be opened first.
template <class Visit>
void each_breach(const WorldSpace<>& space, Cell cell, Visit visit) {
    const std::uint32_t bars = space.bars_at(cell);
    std::uint32_t open = 0;
    space.each_landing(cell, [&](int move, const Step& step, Cell landing) {
        const std::uint32_t first_of_any = step.needs_any & open ? 0 : step.needs_any & (0 - step.needs_any);
        if (!(step.bars & bars)) visit(move, landing, (step.needs_all & ~open) | first_of_any);
        open |= std::uint32_t{space.grid().is_open(landing)} << (move & 31);
    });
    space.each_link(cell, [&](Cell to, double, double) { visit(kLink, to, 0); });
}

Cells walls_on_the_way(const WorldSpace<>& space, const TileBlocks<Block>& blocks, Cell cell) {
    Cells walls;
    for (;;) {
        const Block& block = *blocks.find(space.grid().tile_of(cell));
        const Cell parent = block.parents[bit_of(cell)];
        if (parent == cell) return {walls.rbegin(), walls.rend()};
        if (!space.grid().is_open(cell)) walls.push_back(cell);
        std::uint32_t sides = 0;
        each_breach(space, parent, [&](int move, Cell, std::uint32_t beside) {
            if (move == block.moves[bit_of(cell)]) sides = beside;
        });
        space.each_landing(parent, [&](int move, const Step&, Cell landing) {
            if (move < 32 && sides >> move & 1) walls.push_back(landing);
        });
        cell = parent;
    }
}

}  // namespace

Cells walls_to_remove(const WorldSpace<>& space, const Cells& starts, const CellSet& goals, Watch& watch) {
    const Grid& grid = space.grid();
    TileBlocks<Block> blocks;
    blocks.fit(grid.tile_count());
    std::vector<WorkList<Cell>> buckets(kBuckets);
    Index waiting = 0;
    const auto offer = [&](Cell cell, Cell parent, int move, Index walls) {
        Block* block = blocks.find(grid.tile_of(cell));
        if (!block) {
            block = blocks.add(grid.tile_of(cell));
            std::fill_n(block->walls, 64, kNoLimit);
            block->goals = goals.in_tile_of(cell);
        }
        const int bit = bit_of(cell);
        if (walls >= block->walls[bit]) return;
        block->walls[bit] = walls, block->parents[bit] = parent, block->moves[bit] = std::uint8_t(move);
        buckets[std::size_t(walls) % kBuckets].push(cell);
        ++waiting;
    };
    for (Cell start : starts) offer(start, start, 0, 0);
    for (Index walls = 0; waiting > 0; ++walls) {
        for (WorkList<Cell>& bucket = buckets[std::size_t(walls) % kBuckets]; !bucket.empty(); --waiting) {
            const Cell cell = *bucket.head++;
            const Block& block = *blocks.find(grid.tile_of(cell));
            if (block.walls[bit_of(cell)] < walls) continue;
            if (block.goals >> bit_of(cell) & 1) return walls_on_the_way(space, blocks, cell);
            watch.searched(1);
            each_breach(space, cell, [&](int move, Cell landing, std::uint32_t sides) {
                offer(landing, cell, move, walls + count_bits(sides) + !grid.is_open(landing));
            });
        }
    }
    return {};
}

}  // namespace mazewalk
