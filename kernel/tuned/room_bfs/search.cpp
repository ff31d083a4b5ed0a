#include "tuned/room_bfs/search.hpp"

#include "core/cpu.hpp"
#include "tuned/room_bfs/doors.hpp"

namespace mazewalk {
namespace {

constexpr std::uint32_t kUnreached = ~std::uint32_t{0};

// From its lowest bit, a queue's entry holds: whether the door crossed a seam, the move back in three bits, kWaits,
// the room, and the steps. The queue is in order of steps / 2, which is enough, since a room's steps are all odd or all
// even. An entry that is two such levels ahead waits: it goes through the queue twice.
using Entry = Word;
constexpr Entry kWaits = 16, kNoDoor = 4;
constexpr int kRoomShift = 5, kStepShift = 32;

// Once a room is taken, its byte holds this bit, three bits of its level, and the four lowest of the entry.
constexpr unsigned kTaken = 0x80;

Entry entry_of(Index room, Index steps, Entry back) {
    return (Entry(steps) << kStepShift) + (Entry(room) << kRoomShift) + (back << 1);
}

struct Memory {
    Zeroed<std::uint32_t> steps;
    WorkList<Entry> queue;
    std::size_t bytes() const { return steps.bytes() + queue.bytes(); }
    void tidy() { queue.clear(); }
};

MAZEWALK_NO_INLINE Entry* leave_at_seam(const Doors& doors, Index room, Index steps, unsigned moves, Entry* tail) {
    for (moves &= 15; moves; moves &= moves - 1) {
        const int move = lowest_bit(moves), length = doors.door_length(doors.cell(room), move);
        const bool waits = (steps + length) / 2 > steps / 2 + 1;
        *tail++ = entry_of(room + doors.offset(move), steps + length, Entry(move ^ 2)) + (length == 3) + waits * kWaits;
    }
    return tail;
}

// Calls `take(room, steps, limit)` for each room, until the steps pass the limit, which `take` may lower.
template <class Take>
void spread(const Doors& doors, Cell start, WorkList<Entry>& queue, Watch& watch, Take take) {
    // For each set of doors, what to add to an entry. Writing all four and keeping some takes no branch.
    Entry changes[16][4] = {};
    std::uint8_t counts[16] = {};
    for (int moves = 0; moves < 16; ++moves) {
        for (int move = 0; move < 4; ++move) {
            if (moves >> move & 1) changes[moves][counts[moves]++] = entry_of(doors.offset(move), 2, Entry(move ^ 2));
        }
    }
    doors.each_room_at(start, [&](Index room, int move, int steps) {
        queue.push(entry_of(room, steps, move == kStay ? kNoDoor : Entry(move ^ 2)));
    });
    std::sort(queue.head, queue.tail);
    Index limit = kNoLimit;
    for (std::uint8_t* const rooms = doors.data(); !queue.empty();) {
        constexpr Index kBatch = 1024;
        queue.make_room(4 * kBatch + 4);
        Entry *head = queue.head, *tail = queue.tail;
        for (const Entry* const stop = head + kBatch; head != tail && head != stop; ++head) {
            const Entry entry = *head;
            if (entry & kWaits) {
                *tail++ = entry - kWaits;
                continue;
            }
            const Index room = std::uint32_t(entry) >> kRoomShift, steps = Index(entry >> kStepShift);
            if (steps > limit) return;
            const unsigned state = rooms[room], taken = (kTaken | unsigned(steps) >> 1 << 4 | (entry & 15)) & 0xff;
            if (state & kTaken) {
                // Among ways of equal length, the first of up, left, down, right.
                if ((state ^ taken) < 16) rooms[room] = std::uint8_t(std::min(state, taken));
                continue;
            }
            rooms[room] = std::uint8_t(taken);
            take(room, steps, limit);
            const unsigned moves = state & ~(1u << (entry >> 1 & 7) & 15);
            if (state & Doors::kBesideSeam) {
                tail = leave_at_seam(doors, room, steps, moves, tail);
                continue;
            }
            for (int at = 0; at < 4; ++at) tail[at] = (entry & ~Entry{15}) + changes[moves][at];
            tail += counts[moves];
        }
        watch.searched(2 * (head - queue.head));
        queue.head = head, queue.tail = tail;
    }
}

std::uint32_t closer_plus_one(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t closer = std::min(one, other);
    return std::max(closer, closer + 1);  // kUnreached stays
}

// The steps of a run of rooms and the cell after each, or with `below`, of the row of doors under them.
void interleave(const std::uint32_t* rooms, const std::uint32_t* below, Index count, std::uint32_t* __restrict line) {
    for (Index at = 0; below && at < count; ++at) {
        line[2 * at] = closer_plus_one(rooms[at], below[at]), line[2 * at + 1] = kUnreached;
    }
    for (Index at = 0; !below && at < count; ++at) {
        line[2 * at] = rooms[at], line[2 * at + 1] = closer_plus_one(rooms[at], rooms[at + 1]);
    }
}

void copy_where_open(const Grid& grid, std::int32_t row, const std::uint32_t* line, std::int32_t* __restrict out) {
    static constexpr std::uint32_t kBits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const auto* const bits = reinterpret_cast<const std::uint8_t*>(grid.tiles + grid.tile_of({row, 0})) + (row & 7);
    const Index cols = grid.cols;
    Index col = 0;
    for (; col + 8 <= cols; col += 8) {
        const std::uint32_t open = bits[col];
        for (int at = 0; at < 8; ++at)
            out[col + at] = std::int32_t(line[col + at] | -std::uint32_t{!(open & kBits[at])});
    }
    for (; col < cols; ++col) out[col] = bits[col & ~7] >> (col & 7) & 1 ? std::int32_t(line[col]) : -1;
}

}  // namespace

std::optional<Path> room_path(const Grid& grid, const Lattice& lattice, Cell start, Cell goal, Watch& watch) {
    const Doors doors(grid, lattice, watch);
    struct Way {
        Index steps = kNoLimit;
        int move = kStay;  // from the goal to the room
        Index room = -1, door = 0;
    } ends[2], best;
    Way* end = ends;
    doors.each_room_at(goal, [&](Index room, int move, int steps) { *end++ = {0, move, room, steps}; });
    const auto take = [&, one = ends[0].room, other = ends[1].room](Index room, Index steps, Index& limit)
                          MAZEWALK_INLINE_LAMBDA {
                              if (room != one && room != other) return;
                              Way way = ends[room == other];
                              way.steps = steps + way.door;
                              if (std::pair(way.steps, way.move) < std::pair(best.steps, best.move))
                                  best = way, limit = way.steps + 1;
                          };
    spread(doors, start, Lease<Memory>()->queue, watch, take);
    if (best.room < 0) return std::nullopt;

    // Each room writes three moves and keeps as many as its door is long. The start's door is cut short.
    Path path{goal, std::vector<std::uint8_t>(std::size_t(best.steps + 3))};
    std::uint8_t *move = std::fill_n(path.back.data(), best.door, std::uint8_t(best.move)), *const last = move +
                                                                                                          best.steps -
                                                                                                          best.door;
    const Index offsets[] = {doors.offset(0), doors.offset(1), doors.offset(2), doors.offset(3)};
    for (Index room = best.room; move < last;) {
        const unsigned state = doors.data()[room], back = state >> 1 & 3;
        std::fill_n(move, 3, std::uint8_t(back));
        move += 2 + (state & 1), room += offsets[back];
    }
    path.back.resize(std::size_t(best.steps));
    return path;
}

void room_steps(const Grid& grid, const Lattice& lattice, Cell start, std::int32_t* steps, Watch& watch) {
    const Doors doors(grid, lattice, watch);
    const Lease<Memory> memory;
    const Index stride = doors.stride(), size = Index(lattice.rows.places.size() + 1) * stride;
    memory->steps.fit(size);
    std::uint32_t* const by_room = memory->steps.data();
    std::fill_n(by_room, size, kUnreached);
    spread(doors, start, memory->queue, watch,
           [=](Index room, Index count, Index&) { by_room[room] = std::uint32_t(count); });

    // The doors at a seam, and those before the first room, go cell by cell.
    const auto write_cell = [&](Cell cell) {
        std::uint32_t least = kUnreached;
        const auto offer = [&](Index room, int, int door) {
            if (by_room[room] != kUnreached) least = std::min(least, by_room[room] + std::uint32_t(door));
        };
        if (grid.is_open(cell)) doors.each_room_at(cell, offer);
        steps[grid.flat(cell)] = std::int32_t(least);
    };
    const auto number_at = [&](std::int32_t row) {
        return row < 0 || row >= grid.rows ? -1 : lattice.rows.numbers[std::size_t(row)];
    };
    std::vector<std::uint32_t> line(std::size_t(grid.cols) + 2);
    for (std::int32_t row = 0; row < grid.rows; ++row) {
        watch.searched(grid.stride);
        const bool has_rooms = number_at(row) >= 0;
        if (!has_rooms && (number_at(row - 1) < 0 || number_at(row + 1) < 0)) {
            for (std::int32_t col = 0; col < grid.cols; ++col) write_cell({row, col});
            continue;
        }
        const std::uint32_t* const rooms = by_room + number_at(row - !has_rooms) * stride;
        vectorised([&] {
            for (const auto [first, end] : lattice.cols.runs) {
                interleave(rooms + first, has_rooms ? nullptr : rooms + first + stride, end - first,
                           line.data() + lattice.cols.places[std::size_t(first)]);
            }
            copy_where_open(grid, row, line.data(), steps + grid.flat({row, 0}));
        });
        for (const RoomLines::Run& run : lattice.cols.runs) {
            const std::int32_t place = lattice.cols.places[std::size_t(run.first)];
            for (std::int32_t col = std::max(place - 2, 0); col < place; ++col) write_cell({row, col});
        }
    }
    steps[grid.flat(start)] = 0;
    for (int move = 0; move < 4; ++move) {
        if (grid.is_open(after(start, move))) steps[grid.flat(after(start, move))] = 1;
    }
}

}  // namespace mazewalk
