#include "square/dial.hpp"

#include <utility>

#include "core/scratch.hpp"

namespace mazewalk {
namespace {

constexpr int kBuckets = 128;

// A cell's index times 8, plus the move back to its parent.
using Entry = std::uint32_t;
constexpr Entry kNoParent = 4;

}  // namespace

Dial::Dial(const Grid& grid, Watch& watch) : cols_(grid.cols), stride_((cols_ + 8) | 8) {
    const Index size = (grid.rows + 2) * stride_;
    if (size >= Index{1} << 29) return;
    std::vector<std::uint8_t> costs(static_cast<std::size_t>(size));
    for (std::int32_t row = 0; row < grid.rows; ++row) {
        const double* given = grid.costs + grid.flat({row, 0});
        std::uint8_t* line = costs.data() + index({row, 0});
        const Word* tiles = grid.tiles + grid.tile_of({row, 0});
        bool whole = true;
        for (Index col = 0; col < cols_; ++col) {
            const int open = tiles[col >> 3] >> ((row & 7) * 8 + (col & 7)) & 1;
            const int cost = static_cast<int>(std::min<double>(given[col], kBuckets - 1));
            whole &= !open | (cost == given[col]);
            line[col] = static_cast<std::uint8_t>(cost * open);
        }
        if (!whole) return;
        watch.searched(grid.stride);
    }
    costs_ = std::move(costs);
}

// Calls `take(index, back, total)` for each cell in order of cost, until it returns true.
template <class Take>
void Dial::spread(const Cells& starts, bool pays_for_start, Watch& watch, Take take) const {
    std::vector<std::uint8_t> unreached = costs_;
    std::uint8_t* const costs = unreached.data();
    const Index offsets[] = {-stride_, -1, stride_, 1};
    std::vector<WorkList<Entry>> buckets(kBuckets);
    WorkList<Entry> wave;
    for (Cell start : starts) {
        costs[index(start)] = 0;
        buckets[pays_for_start ? costs_[std::size_t(index(start))] : 0].push(Entry(index(start)) * 8 + kNoParent);
    }
    for (Index total = 0, idle = 0; idle < kBuckets; ++total) {
        if (buckets[total % kBuckets].empty()) {
            ++idle;
            continue;
        }
        idle = 0;
        wave.clear();
        std::swap(wave, buckets[total % kBuckets]);
        watch.searched(wave.size());
        for (const Entry *entry = wave.head, *end = wave.tail; entry != end; ++entry) {
            const Index at = *entry / 8;
            if (take(at, *entry % 8, total)) return;
            for (int move : {kUp, kLeft, kDown, kRight}) {
                const Index next = at + offsets[move];
                const std::uint8_t cost = std::exchange(costs[next], 0);
                auto& bucket = buckets[std::size_t(total + cost) % kBuckets];
                bucket.make_room(1);
                *bucket.tail = Entry(next * 8 + (move ^ 2));
                bucket.tail += cost != 0;
            }
        }
    }
}

std::optional<Path> Dial::path(const Cells& starts, Cell goal, Watch& watch) const {
    std::vector<std::uint8_t> backs(costs_.size());
    const Index target = index(goal);
    bool found = false;
    spread(starts, false, watch, [&found, target, back_of = backs.data()](Index at, Entry back, Index) {
        back_of[at] = static_cast<std::uint8_t>(back);
        return found = at == target;
    });
    if (!found) return std::nullopt;
    Path path{goal, {}};
    for (Cell cell = goal; backs[index(cell)] != kNoParent; cell = after(cell, path.back.back())) {
        path.back.push_back(backs[index(cell)]);
    }
    return path;
}

void Dial::map(const Cells& starts, double* totals, Watch& watch) const {
    spread(starts, false, watch, [totals, cols = cols_, stride = Entry(stride_)](Index at, Entry, Index total) {
        totals[(Entry(at) / stride - 1) * cols + Entry(at) % stride] = double(total);
        return false;
    });
}

// The way to a goal passes the same cells as the way from it, but pays for the goal instead of the other end.
void Dial::flow(const Cells& goals, double* totals, std::uint8_t* moves, Watch& watch) const {
    spread(goals, true, watch,
           [=, costs = costs_.data(), cols = cols_, stride = Entry(stride_)](Index at, Entry back, Index total) {
               const Index flat = (Entry(at) / stride - 1) * cols + Entry(at) % stride;
               totals[flat] = double(total - costs[at]);
               moves[flat] = back == kNoParent ? kNoMove : std::uint8_t(back);
               return false;
           });
}

}  // namespace mazewalk
