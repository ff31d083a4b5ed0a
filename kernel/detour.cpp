#include "detour.hpp"

#include "paint.hpp"
#include "scratch.hpp"

namespace mazewalk {
namespace {

struct TileState {
    Word seen;
    Word odd;         // the cells of odd levels; neighbours' levels differ by at most one
    Word waiting[2];  // where the next flood of an even and of an odd level begins
};

// A tile's row in the high half and its column in the low half, both counting the ring.
using Place = std::uint64_t;
constexpr Place kPlaceBelow = Place{1} << 32;

struct Memory {
    Zeroed<TileState> tiles;
    WorkList<Index> touched;
    WorkList<Place> lists[2];

    std::size_t bytes() const { return tiles.bytes() + touched.bytes(); }
    void tidy() {
        for (const Index* tile = touched.head; tile != touched.tail; ++tile) tiles[*tile] = {};
        touched.clear();
        for (auto& list : lists) list.clear();
    }
};

// The cells in a tile's first `count` rows, or columns.
Word first_rows(Index count) {
    static constexpr Word masks[] = {0,          0xff,         0xffff,         0xffffff, 0xffffffff,
                                     0xffffffffff, 0xffffffffffff, 0xffffffffffffff, ~Word{0}};
    return masks[std::clamp<Index>(count, 0, 8)];
}
Word first_cols(Index count) { return kLeftColumn * ((Word{1} << std::clamp<Index>(count, 0, 8)) - 1); }

// With kInward, moves toward `anchor` are free; without, moves away from it.
template <bool kInward>
class Levels {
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
    bool seen(Cell cell) const { return (tiles_[grid_.tile_of(cell)].seen >> bit_of(cell)) & 1; }
    bool odd(Cell cell) const { return (tiles_[grid_.tile_of(cell)].odd >> bit_of(cell)) & 1; }

    // A flood costs about as much as kCellsWorthAFlood cells in the queue, and the queue must first
    // unpack the grid, which costs about one flood for every eight tiles.
    bool too_narrow() const {
        constexpr Index kCellsWorthAFlood = 4;
        return floods_ > 16 + grid_.tile_count() / 8 && cells_ < kCellsWorthAFlood * floods_;
    }

    // Calls `found(corner, cells)` for each part of the level.
    template <class Found>
    void finish_level(Found found) {
        const int now = level_ & 1;
        auto& list = memory_->lists[now];
        while (!list.empty()) {
            constexpr Index kBatch = 256;
            for (auto& each : memory_->lists) each.make_room(5 * kBatch);
            memory_->touched.make_room(kBatch);
            const Index before = cells_;
            for (Index left = kBatch; left && !list.empty(); --left) flood(*list.head++, now, found);
            watch_.searched(cells_ - before);
        }
        list.clear();
        ++level_;
        drop_spent_tiles();
    }

private:
    Index tile_at(Place place) const { return Index(place >> 32) * grid_.stride + Index(place & 0xffffffff); }

    // Many cells that waited for this level were reached by the last one after all.
    void drop_spent_tiles() {
        const int now = level_ & 1;
        auto& list = memory_->lists[now];
        Place* kept = list.head;
        for (const Place* place = list.head; place != list.tail; ++place) {
            TileState& state = tiles_[tile_at(*place)];
            state.waiting[now] &= ~state.seen;
            *kept = *place;
            kept += state.waiting[now] != 0;
        }
        list.tail = kept;
    }

    void offer(Place place, Index tile, Word cells, int parity) {
        TileState& state = tiles_[tile];
        auto& list = memory_->lists[parity];
        cells &= grid_.tiles[tile] & ~state.seen;
        const Word waiting = state.waiting[parity];
        state.waiting[parity] = waiting | cells;
        *list.tail = place;
        list.tail += (cells != 0) & (waiting == 0);
    }

    template <class Found>
    void flood(Place place, int now, Found& found) {
        const Index tile = tile_at(place);
        const Cell corner{std::int32_t(place >> 32) * 8 - 8, std::int32_t(place & 0xffffffff) * 8 - 8};
        const Index row = Index{anchor_.row} - corner.row, col = Index{anchor_.col} - corner.col;
        TileState& state = tiles_[tile];
        const Word fresh = grid_.tiles[tile] & ~state.seen;

        // The cells that each move enters for free.
        const Word flip = kInward ? 0 : ~Word{0};
        const Word down = fresh & (first_rows(row + 1) ^ flip);
        const Word up = fresh & (~first_rows(row) ^ flip);
        const Word right = fresh & (first_cols(col + 1) ^ flip) & ~kLeftColumn;
        const Word left = fresh & (~first_cols(col) ^ flip) & ~kRightColumn;
        const auto spread = [=](Word cells) {
            return cells | (cells << 8 & down) | (cells >> 8 & up) | (cells << 1 & right) | (cells >> 1 & left);
        };
        Word cells = state.waiting[now], before;
        do {
            before = spread(spread(spread(cells)));
            cells = spread(before);
        } while (cells != before);

        *memory_->touched.tail = tile;
        memory_->touched.tail += state.seen == 0;
        state.waiting[now] = 0;
        state.seen |= cells;
        if (kInward) state.odd |= cells & (Word{0} - Word(now));
        ++floods_;
        cells_ += count_bits(cells);
        found(corner, cells);

        const auto parity = [now](bool inward) { return now ^ (inward != kInward); };
        offer(place, tile, cells << 8 | cells >> 8 | (cells << 1 & ~kLeftColumn) | (cells >> 1 & ~kRightColumn), !now);
        offer(place - kPlaceBelow, tile - grid_.stride, cells << 56, parity(row < 0));
        offer(place - 1, tile - 1, (cells & kLeftColumn) << 7, parity(col < 0));
        offer(place + 1, tile + 1, (cells & kRightColumn) >> 7, parity(col > 7));
        offer(place + kPlaceBelow, tile + grid_.stride, cells >> 56, parity(row > 7));
    }

    const Grid grid_;
    const Cell anchor_;
    Watch& watch_;
    Lease<Memory> memory_;
    TileState* tiles_;
    Index level_ = 0, floods_ = 0, cells_ = 0;
};

// Walks back without a detour. If that arrives, the path is as short as any can be, and canonical.
bool walk_straight(const Grid& grid, Cell start, Path& path) {
    for (Cell cell = path.goal; cell != start;) {
        const bool closer[] = {cell.row > start.row, cell.col > start.col, cell.row < start.row, cell.col < start.col};
        std::uint8_t move = 0;
        while (move < 4 && !(closer[move] && grid.is_open(after(cell, move)))) ++move;
        if (move == 4) return false;
        path.back.push_back(move);
        cell = after(cell, move);
    }
    return true;
}

void walk_back(const Levels<true>& levels, Cell start, Path& path) {
    for (Cell cell = path.goal; cell != start;) {
        const bool odd = levels.odd(cell);
        for (std::uint8_t move = 0; move < 4; ++move) {
            const Cell neighbour = after(cell, move);
            const bool detour = manhattan(neighbour, path.goal) < manhattan(cell, path.goal);
            if (levels.seen(neighbour) && (levels.odd(neighbour) != odd) == detour) {
                path.back.push_back(move);
                cell = neighbour;
                break;
            }
        }
    }
}

}  // namespace

Outcome detour_path(const Grid& grid, Cell start, Cell goal, Path& path, Watch& watch) {
    path = {goal, {}};
    path.back.reserve(256);
    if (walk_straight(grid, start, path)) return Outcome::kDone;
    path.back.clear();

    Levels<true> levels(grid, start, goal, watch);
    // The last level is finished too, so that every shortest path is there to choose from.
    while (!levels.seen(goal)) {
        if (levels.exhausted()) return Outcome::kNoPath;
        if (levels.too_narrow()) return Outcome::kTooNarrow;
        levels.finish_level([](Cell, Word) {});
    }
    walk_back(levels, start, path);
    return Outcome::kDone;
}

Outcome detour_steps(const Grid& grid, Cell start, std::int32_t* steps, Watch& watch) {
    const Painter painter(grid, start, steps);
    Levels<false> levels(grid, start, start, watch);
    while (!levels.exhausted()) {
        const Index extra = 2 * levels.level();
        // The queue also takes over near the end of int32, since it finds an overflow exactly.
        if (levels.too_narrow() || extra + grid.rows + grid.cols > kMostSteps) return Outcome::kTooNarrow;
        levels.finish_level([&](Cell corner, Word cells) { painter.paint(corner, cells, std::int32_t(extra)); });
    }
    return Outcome::kDone;
}

}  // namespace mazewalk
