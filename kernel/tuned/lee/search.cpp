#include "tuned/lee/search.hpp"

#include <stdexcept>

#include "tuned/lee/byte_grid.hpp"

namespace mazewalk {
namespace {

constexpr std::uint8_t kFresh = ByteGrid::kFresh, kOpen = ByteGrid::kOpen, kGoal = 0x20;

// What a cell holds once it is taken. Neighbours' distances differ by at most one, so two bits tell them apart.
std::uint8_t taken_at(Index steps) { return static_cast<std::uint8_t>(kOpen | 4 | (steps & 3)); }

struct QueueMemory {
    WorkList<Index> queue;
    std::size_t bytes() const { return queue.bytes(); }
    void tidy() { queue.clear(); }
};

// Calls `take(index, steps, limit)` for each cell in order of distance; it may lower the limit.
// Returns whether cells beyond the limit were left in the queue.
template <bool kDiagonal, class Take>
bool spread(const ByteGrid& bytes, const Cells& starts, int open_sides, Index limit, Watch& watch, Take take) {
    std::uint8_t* const cells = bytes.data();
    const Index stride = bytes.stride();
    const Lease<QueueMemory> memory;
    WorkList<Index>& queue = memory->queue;
    for (Cell start : starts) {
        cells[bytes.index(start)] &= ~kFresh;
        queue.push(bytes.index(start));
    }
    Index steps = 0, left_in_wave = queue.size(), last_size = 0, steady_batches = 0;
    while (!queue.empty()) {
        constexpr Index kBatch = 256;
        queue.make_room(8 * kBatch);
        Index *head = queue.head, *tail = queue.tail, *wave_end = head + left_in_wave;
        // Which neighbours are open is a coin toss in a maze, so this does not branch on it.
        const auto offer = [&](Index at) {
            const std::uint8_t state = cells[at];
            cells[at] = state & ~kFresh;
            *tail = at;
            tail += state >> 7;
        };
        // In a lone corridor, or when the wave keeps its size, the processor guesses well and branches win.
        const auto offer_by_guess = [&](Index at) {
            if (cells[at] & kFresh) cells[*tail++ = at] &= ~kFresh;
        };
        const auto run = [&](auto offer_straight) {
            for (const Index* stop = head + kBatch; head != tail && head != stop; ++head) {
                const bool next_wave = head == wave_end;
                steps += next_wave;
                wave_end += (tail - wave_end) & -Index{next_wave};
                if (steps > limit) return true;
                const Index at = *head;
                take(at, steps, limit);
                for (Index offset : {-stride, Index{-1}, stride, Index{1}}) offer_straight(at + offset);
                if constexpr (kDiagonal) {
                    for (Index row : {-stride, stride}) {
                        for (Index col : {-1, 1}) {
                            if ((cells[at + row] != 0) + (cells[at + col] != 0) >= open_sides) offer(at + row + col);
                        }
                    }
                }
            }
            return false;
        };
        steady_batches = queue.size() == last_size ? steady_batches + 1 : 0;
        last_size = queue.size();
        if (last_size <= 1 || steady_batches > 1 ? run(offer_by_guess) : run(offer)) return true;
        watch.searched(head - queue.head);
        left_in_wave = wave_end - head;
        queue.head = head;
        queue.tail = tail;
    }
    return false;
}

Path walk_back(const ByteGrid& bytes, Index at, Index steps) {
    Path path{bytes.cell(at), std::vector<std::uint8_t>(static_cast<std::size_t>(steps))};
    const std::uint8_t* cell = bytes.data() + at;
    const Index stride = bytes.stride();
    for (std::uint8_t& move : path.back) {
        const std::uint8_t closer = taken_at(--steps);
        if (cell[-stride] == closer) {
            move = kUp, cell -= stride;
        } else if (cell[-1] == closer) {
            move = kLeft, cell -= 1;
        } else if (cell[stride] == closer) {
            move = kDown, cell += stride;
        } else {
            move = kRight, cell += 1;
        }
    }
    return path;
}

}  // namespace

std::optional<Path> lee_path(const Grid& grid, const Cells& starts, const CellSet& goals, Index reach, Watch& watch) {
    for (;; reach *= 4) {
        // One more than the reach, so that the queue shows whether anything lies beyond it.
        const Box box = grid.grown(Box::around(starts), reach + 1);
        const bool whole = box.first == grid.whole().first && box.last == grid.whole().last;
        const ByteGrid bytes(grid, box, watch);
        std::uint8_t* const cells = bytes.data();
        goals.each_row_within(box, [&](Cell first, std::uint8_t eight_cells) {
            std::uint8_t* const row = cells + bytes.index(first);
            store_word(row, load_word(row) | kBitsAsBytes[eight_cells] * kGoal);
        });
        Index winner = kNoLimit, distance = 0;
        const auto take = [&, cells](Index at, Index steps, Index& limit) {
            if (cells[at] & kGoal) {
                winner = std::min(winner, at);
                distance = limit = steps;
            }
            cells[at] = taken_at(steps);
        };
        const bool more = spread<false>(bytes, starts, 0, whole ? kNoLimit : reach, watch, take);
        if (winner != kNoLimit) return walk_back(bytes, winner, distance);
        if (!more) return std::nullopt;
    }
}

void lee_steps(const Grid& grid, const Cells& starts, const Tariff& tariff, Index limit, std::int32_t* steps,
               Watch& watch) {
    const ByteGrid bytes(grid, grid.grown(Box::around(starts), limit), watch);
    // The waves wander all over the step map. Each write is put off until its cache line has had time to arrive.
    constexpr std::size_t kDelay = 32;
    std::int32_t unused = 0, counts[kDelay] = {}, *targets[kDelay];
    std::fill_n(targets, kDelay, &unused);
    const auto take = [&counts, &targets, steps, flat = bytes.flattener(grid), turn = std::size_t{0}](
                          Index at, Index count, Index&) mutable {
        turn = (turn + 1) % kDelay;
        *targets[turn] = counts[turn];
        prefetch(targets[turn] = steps + flat(at));
        counts[turn] = std::int32_t(count);
    };
    const Index most = std::min(limit, kMostSteps);
    const bool more = tariff.diagonal ? spread<true>(bytes, starts, tariff.open_sides, most, watch, take)
                                      : spread<false>(bytes, starts, 0, most, watch, take);
    for (std::size_t turn = 0; turn < kDelay; ++turn) *targets[turn] = counts[turn];
    if (more && limit > most) throw std::overflow_error("a step count is too large for int32");
}

}  // namespace mazewalk
