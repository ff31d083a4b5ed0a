#include "tuned/flood_fill.hpp"

#include "core/scratch.hpp"

namespace mazewalk {
namespace {

struct TileState {
    Word seen, waiting;
};

struct Memory {
    Zeroed<TileState> tiles;
    Index first = 0, end = 0;  // the tiles in use

    std::size_t bytes() const { return tiles.bytes(); }
    void tidy() { std::fill(tiles.data() + first, tiles.data() + end, TileState{}); }
};

Word widen(Word cells) { return cells | (cells << 1 & ~kLeftColumn) | (cells >> 1 & ~kRightColumn); }
Word heighten(Word cells) { return cells | cells << 8 | cells >> 8; }

}  // namespace

Region flood(const Grid& grid, const Cells& starts, bool joins_corners, Watch& watch) {
    const Lease<Memory> memory;
    memory->tiles.fit(grid.tile_count());
    TileState* const tiles = memory->tiles.data();
    WorkList<Index> queue;
    const auto offer = [&](Index tile, Word cells) {
        cells &= grid.tiles[tile] & ~tiles[tile].seen;
        *queue.tail = tile;
        queue.tail += (cells != 0) & (tiles[tile].waiting == 0);
        tiles[tile].waiting |= cells;
    };
    const auto offer_beside = [&](Index tile, Word cells) {
        offer(tile - 1, (cells & kLeftColumn) << 7);
        offer(tile + 1, (cells & kRightColumn) >> 7);
    };
    for (Cell start : starts) {
        queue.make_room(1);
        offer(grid.tile_of(start), Word{1} << bit_of(start));
    }
    Index first = grid.tile_count(), end = 0, count = 0;
    while (!queue.empty()) {
        queue.make_room(8);
        const Index tile = *queue.head++;
        const Word fresh = grid.tiles[tile] & ~tiles[tile].seen;
        Word cells = tiles[tile].waiting;
        for (Word before = 0; cells != before;) {
            before = cells;
            cells = heighten(joins_corners ? widen(cells) : widen(cells) & fresh) & fresh;
        }
        tiles[tile] = {tiles[tile].seen | cells, 0};
        first = std::min(first, tile);
        end = std::max(end, tile + 1);
        count += count_bits(cells);
        watch.searched(count_bits(cells));

        offer(tile - grid.stride, (joins_corners ? widen(cells) : cells) << 56);
        offer(tile + grid.stride, (joins_corners ? widen(cells) : cells) >> 56);
        offer_beside(tile, joins_corners ? heighten(cells) : cells);
        if (joins_corners) {
            offer_beside(tile - grid.stride, cells << 56);
            offer_beside(tile + grid.stride, cells >> 56);
        }
    }
    memory->first = first;
    memory->end = end;
    Region region{first, std::vector<Word>(static_cast<std::size_t>(end - first)), count};
    std::transform(tiles + first, tiles + end, region.tiles.begin(), [](TileState state) { return state.seen; });
    return region;
}

}  // namespace mazewalk
