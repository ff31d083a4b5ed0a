// Floods a grid one detour level at a time. See flat.hpp for the idea.
#pragma once

#include "core/scratch.hpp"
#include "core/watch.hpp"

namespace mazewalk {

struct LevelMemory {
    struct Tile {
        Word closed;      // flooded already
        Word odd;         // the cells of odd levels; neighbours' levels differ by at most one
        Word waiting[2];  // where the next flood of an even and of an odd level begins
    };
    // A tile's row in the high half and its column in the low half, both counting the ring.
    using Place = std::uint64_t;

    Zeroed<Tile> tiles;
    WorkList<Index> touched;
    WorkList<Place> lists[2];

    std::size_t bytes() const { return tiles.bytes() + touched.bytes(); }
    void tidy() {
        for (const Index* tile = touched.head; tile != touched.tail; ++tile) tiles[*tile] = {};
        touched.clear();
        for (auto& list : lists) list.clear();
    }
};

// With kInward, moves toward `anchor` are free; without, moves away from it.
template <bool kInward>
class Levels {
    using Tile = LevelMemory::Tile;
    using Place = LevelMemory::Place;

public:
    Levels(const Grid& grid, Cell start, Cell anchor, Watch& watch) : grid_(grid), anchor_(anchor), watch_(watch) {
        memory_->tiles.fit(grid.tile_count());
        tiles_ = memory_->tiles.data();
        tiles_[grid.tile_of(start)].waiting[0] = Word{1} << bit_of(start);
        memory_->lists[0].push(Place((start.row >> 3) + 1) << 32 | Place((start.col >> 3) + 1));
    }
    ~Levels() {
        for (auto& list : memory_->lists) {
            for (const Place* place = list.head; place != list.tail; ++place) tiles_[tile_at(*place)] = {};
        }
    }

    Index level() const { return level_; }
    bool exhausted() const { return memory_->lists[level_ & 1].empty(); }
    bool seen(Cell cell) const { return (tiles_[grid_.tile_of(cell)].closed >> bit_of(cell)) & 1; }
    Word seen_in(Index tile) const { return tiles_[tile].closed; }
    bool odd(Cell cell) const { return (tiles_[grid_.tile_of(cell)].odd >> bit_of(cell)) & 1; }

    // A flood costs about as much as five cells in the queue, and the queue must first unpack the grid,
    // which costs about one flood for every eight tiles. Two sides share that allowance.
    bool too_narrow(int sides = 1) const {
        return sides * floods_ > 8 + grid_.tile_count() / 8 && cells_ < 5 * floods_;
    }

    // From now on, only these cells count as open. They must be among the grid's, and may dwindle between calls.
    void keep_to(const Word* open) {
        grid_.tiles = open;
        auto& list = memory_->lists[level_ & 1];
        for (const Place* place = list.head; place != list.tail; ++place)
            tiles_[tile_at(*place)].waiting[level_ & 1] &= open[tile_at(*place)];
        drop_spent_tiles();
    }

    // Calls `found(tile, corner, cells)` for each part of the level, and may call `expect(tile)` a little before.
    template <class Found, class Expect>
    void finish_level(Found found, Expect expect) {
        const int now = level_ & 1;
        auto &list = memory_->lists[now], &later = memory_->lists[!now];
        while (!list.empty()) {
            constexpr Index kBatch = 256, kLookAhead = 12;
            list.make_room(4 * kBatch);
            later.make_room(5 * kBatch);
            memory_->touched.make_room(kBatch);
            // Copies, which the compiler can keep in registers.
            Batch batch{grid_.tiles, tiles_, grid_.stride, now, list.tail, later.tail};
            Index* touched = memory_->touched.tail;
            Place* head = list.head;
            Index count = 0;
            for (const Place* stop = head + kBatch; head != batch.this_level && head != stop; ++head) {
                // On a large grid a level's tiles have left the cache by the time their turn comes.
                if (batch.this_level - head > kLookAhead) {
                    const Index soon = tile_at(head[kLookAhead]);
                    for (Index each : {soon - batch.stride, soon, soon + batch.stride}) {
                        prefetch(batch.tiles + each);
                        prefetch(batch.open + each);
                    }
                    prefetch(batch.tiles + (soon & 1 ? soon + 1 : soon - 1));
                    expect(soon);
                }
                const Index tile = tile_at(*head);
                *touched = tile;
                touched += batch.tiles[tile].closed == 0;
                const Cell corner{std::int32_t(*head >> 32) * 8 - 8, std::int32_t(*head & 0xffffffff) * 8 - 8};
                const Word cells = batch.flood(*head, tile, anchor_.row - corner.row, anchor_.col - corner.col);
                count += count_bits(cells);
                found(tile, corner, cells);
            }
            floods_ += head - list.head;
            cells_ += count;
            list.head = head;
            list.tail = batch.this_level;
            later.tail = batch.next_level;
            memory_->touched.tail = touched;
            watch_.searched(count);
        }
        list.clear();
        ++level_;
        drop_spent_tiles();
    }

private:
    struct Batch {
        const Word* open;
        Tile* tiles;
        Index stride;
        int now;
        Place *this_level, *next_level;

        // `row` and `col` place the anchor, counted from the tile's corner. Away from the anchor's own rows
        // and columns only two moves are free, and knowing which halves the work.
        MAZEWALK_INLINE Word flood(Place place, Index tile, int row, int col) {
            if (row > 7 && col > 7) return flood_quadrant<kInward, kInward>(place, tile);
            if (row < 0 && col < 0) return flood_quadrant<!kInward, !kInward>(place, tile);
            if (row > 7 && col < 0) return flood_quadrant<kInward, !kInward>(place, tile);
            if (row < 0 && col > 7) return flood_quadrant<!kInward, kInward>(place, tile);
            return flood_axis(place, tile, row, col);
        }

        template <bool kDownward, bool kRightward>
        MAZEWALK_INLINE Word flood_quadrant(Place place, Index tile) {
            const auto climb = [](Word cells, int by) { return kDownward ? cells << 8 * by : cells >> 8 * by; };
            const auto slide = [](Word cells, int by) { return kRightward ? cells << by : cells >> by; };
            const Word fresh = open[tile] & ~tiles[tile].closed;
            const Word sideways = fresh & ~(kRightward ? kLeftColumn : kRightColumn);
            // Cells with two, and with four, fresh cells in a line behind them: three shifts cross a tile.
            const Word fresh2 = fresh & climb(fresh, 1), fresh4 = fresh2 & climb(fresh2, 2);
            const Word sideways2 = sideways & slide(sideways, 1), sideways4 = sideways2 & slide(sideways2, 2);
            Word cells = tiles[tile].waiting[now];
            do {
                cells |= slide(cells, 1) & sideways;
                cells |= slide(cells, 2) & sideways2;
                cells |= slide(cells, 4) & sideways4;
                cells |= climb(cells, 1) & fresh;
                cells |= climb(cells, 2) & fresh2;
                cells |= climb(cells, 4) & fresh4;
            } while (slide(cells, 1) & sideways & ~cells);
            const Word behind = (kDownward ? cells >> 8 : cells << 8) |
                                (kRightward ? cells >> 1 & ~kRightColumn : cells << 1 & ~kLeftColumn);
            settle(place, tile, cells, behind, {!kDownward, !kRightward, kDownward, kRightward});
            return cells;
        }

        MAZEWALK_INLINE Word flood_axis(Place place, Index tile, int row, int col) {
            const Word fresh = open[tile] & ~tiles[tile].closed, flip = kInward ? 0 : ~Word{0};
            // The cells that each move enters for free.
            const Word down = fresh & (first_rows(row + 1) ^ flip), up = fresh & (~first_rows(row) ^ flip);
            const Word right = fresh & (first_cols(col + 1) ^ flip) & ~kLeftColumn;
            const Word left = fresh & (~first_cols(col) ^ flip) & ~kRightColumn;
            Word cells = tiles[tile].waiting[now];
            for (Word before = 0; cells != before;) {
                before = cells;
                cells |= (cells << 8 & down) | (cells >> 8 & up);
                cells |= (cells << 1 & right) | (cells >> 1 & left);
            }
            const Word around = cells << 8 | cells >> 8 | (cells << 1 & ~kLeftColumn) | (cells >> 1 & ~kRightColumn);
            settle(place, tile, cells, around,
                   {(row < 0) == kInward, (col < 0) == kInward, (row > 7) == kInward, (col > 7) == kInward});
            return cells;
        }

        struct FreeExits {
            bool up, left, down, right;
        };

        // Closes the flooded cells, and hands their neighbours to this level or the next.
        MAZEWALK_INLINE void settle(Place place, Index tile, Word cells, Word neighbours, FreeExits free) {
            constexpr Place kRow = Place{1} << 32;
            tiles[tile].waiting[now] = 0;
            tiles[tile].closed |= cells;
            if (kInward) tiles[tile].odd |= cells & (Word{0} - Word(now));
            offer(place, tile, neighbours, false);
            offer(place - kRow, tile - stride, cells << 56, free.up);
            offer(place - 1, tile - 1, (cells & kLeftColumn) << 7, free.left);
            offer(place + 1, tile + 1, (cells & kRightColumn) >> 7, free.right);
            offer(place + kRow, tile + stride, cells >> 56, free.down);
        }

        MAZEWALK_INLINE void offer(Place place, Index tile, Word cells, bool free) {
            Word& waiting = tiles[tile].waiting[now ^ !free];
            cells &= open[tile] & ~tiles[tile].closed;
            const bool is_new = (cells != 0) & (waiting == 0);
            waiting |= cells;
            if (free) {
                *this_level = place;
                this_level += is_new;
            } else {
                *next_level = place;
                next_level += is_new;
            }
        }
    };

    // The cells in a tile's first `count` rows, or columns.
    static Word first_rows(int count) { return count > 7 ? ~Word{0} : (Word{1} << 8 * std::max(count, 0)) - 1; }
    static Word first_cols(int count) { return kLeftColumn * ((Word{1} << std::clamp(count, 0, 8)) - 1); }

    Index tile_at(Place place) const { return Index(place >> 32) * grid_.stride + Index(place & 0xffffffff); }

    // Many cells that waited for this level were reached by the last one after all.
    void drop_spent_tiles() {
        const int now = level_ & 1;
        auto& list = memory_->lists[now];
        Place* kept = list.head;
        for (const Place *place = list.head, *end = list.tail; place != end; ++place) {
            prefetch(tiles_ + tile_at(place[std::min<Index>(16, end - place - 1)]));
            Tile& state = tiles_[tile_at(*place)];
            const Word waiting = state.waiting[now] &= ~state.closed;
            *kept = *place;
            kept += waiting != 0;
        }
        list.tail = kept;
    }

    Grid grid_;
    const Cell anchor_;
    Watch& watch_;
    Lease<LevelMemory> memory_;
    Tile* tiles_;
    Index level_ = 0, floods_ = 0, cells_ = 0;
};

}  // namespace mazewalk
