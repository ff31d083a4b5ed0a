#include "tuned/dense_dijkstra.hpp"

namespace mazewalk {

bool DenseDijkstra::suits(const Grid& grid, const World& world) {
    constexpr Index kMostCells = Index{1} << 27;  // 16 bytes each, padding included
    const auto [layers, rows, cols] = world.shape;
    const std::size_t moves = world.steps[0].size();
    return world.is_unbroken() && moves >= 8 && moves <= 26 && world.reach == Place{1, 1, 1} &&
           grid.cell_count() <= kMostCells && (layers + 2) * (rows + 2) * (cols + 2) <= kMostCells;
}

DenseDijkstra::DenseDijkstra(const Grid& grid, const World& world, Watch& watch)
    : grid_(grid),
      world_(world),
      watch_(watch),
      pays_on_leaving_(world.is_backwards() && !world.charges_mean),
      row_stride_(world.shape[2] + 2),
      layer_stride_(row_stride_ * (world.shape[1] + 2)) {
    std::fill_n(lengths_, 27, kInfinity);
    for (int line = 0; line < 9; ++line)
        lines_[line] = (line / 3 - 1) * layer_stride_ + (line % 3 - 1) * row_stride_ - 1;
    double longest = 0, dearest = 0;
    for (std::size_t move = 0; move < world.steps[0].size(); ++move) {
        const Step& step = world.steps[0][move];
        const Index slot = 9 * (step.offset[0] + 1) + 3 * (step.offset[1] + 1) + step.offset[2] + 1;
        lengths_[slot] = step.length, move_of_[slot] = std::uint8_t(move), offsets_[move] = lines_[slot / 3] + slot % 3;
        longest = std::max(longest, step.length);
    }

    constexpr Spot kWall{-kInfinity, kInfinity};
    const Index size = (world.shape[0] + 2) * layer_stride_;
    memory_->spots.fit(size);
    Spot *const spots = memory_->spots.data(), *filled = spots;
    const double share = world.charges_mean ? 0.5 : 1;
    std::vector<double> sample;
    for (std::int32_t row = 0; row < grid.rows; ++row) {
        Spot* const line = spots + index(world.place({row, 0}));
        std::fill(filled, line, kWall);
        const double* const costs = grid.costs ? grid.costs + grid.flat({row, 0}) : nullptr;
        for (std::int32_t col = 0; col < grid.cols; ++col) {
            const double cost = costs ? costs[col] : 1;
            const bool is_open = grid.is_open({row, col});
            line[col] = is_open ? Spot{kInfinity, share * cost} : kWall;
            dearest = std::max(dearest, is_open ? cost : 0);
            has_walls_ |= !is_open;
        }
        if (const double rate = line[Index{row} * 7919 % grid.cols].rate; rate < kInfinity)
            sample.push_back(rate / share);
        filled = line + grid.cols;
        watch.searched(grid.cols / 16 + 1);
    }
    std::fill(filled, spots + size, kWall);
    sample.push_back(grid.least_cost);
    std::nth_element(sample.begin(), sample.begin() + sample.size() / 4, sample.end());
    usual_cost_ = sample[sample.size() / 4];
    const double highest = dearest * longest * double(size);
    usable_ = highest < 1e300 && highest < 1e15 * world.shortest_step * grid_.least_cost;
}

bool DenseDijkstra::may_pass(Index at, const Step& step) const {
    const auto is_open = [&](std::uint32_t sides) {
        return memory_->spots[at + offsets_[lowest_bit(sides)]].rate < kInfinity;
    };
    for (std::uint32_t sides = step.needs_all; sides; sides &= sides - 1) {
        if (!is_open(sides)) return false;
    }
    for (std::uint32_t sides = step.needs_any; sides; sides &= sides - 1) {
        if (is_open(sides)) return true;
    }
    return !step.needs_any;
}

// The entries go through each stage together, so that hardly any branch depends on the costs.
template <bool kPaysOnLeaving>
void DenseDijkstra::expand(const Entry* entries, std::size_t count, Meeting* meeting) {
    Spot* const spots = memory_->spots.data();
    Entry batch[kBatch];
    std::size_t taken = 0;
    for (std::size_t at = 0; at < count; ++at) {
        const bool is_current = entries[at].total <= spots[entries[at].at].total;
        batch[taken] = entries[at], taken += is_current;
    }
    for (std::size_t at = 0; at < taken; ++at) {
        for (int line = 0; line < kLines; ++line) {
            const Spot* const three = spots + batch[at].at + lines_[line];
            prefetch(three), prefetch(three + 2);
        }
        if (meeting) prefetch(meeting->others + batch[at].at);
    }

    const double share_left = kPaysOnLeaving || world_.charges_mean;
    const auto total_after = [&](const Entry& entry, int slot, const Spot& spot) MAZEWALK_INLINE_LAMBDA {
        const double left = spots[entry.at].rate;
        return entry.total + lengths_[slot] * (kPaysOnLeaving ? left : share_left * left + spot.rate);
    };
    std::uint16_t offers[kBatch * 3 * kLines + 3];  // 32 times the index in the batch, plus the slot
    std::size_t offered = 0;
    for (std::size_t at = 0; at < taken; ++at) {
        const Entry entry = batch[at];
        std::uint32_t better = 0;
        MAZEWALK_UNROLL
        for (int line = kLines - 1; line >= 0; --line) {
            const Spot* const three = spots + entry.at + lines_[line];
            MAZEWALK_UNROLL
            for (int col = 2; col >= 0; --col) {
                better += better + (total_after(entry, 3 * line + col, three[col]) < three[col].total);
            }
        }
        do {
            MAZEWALK_UNROLL
            for (int turn = 0; turn < 3; ++turn) {
                offers[offered] = std::uint16_t(32 * at + std::size_t(lowest_bit(better | 1u << 31)));
                offered += better != 0, better &= better - 1;
            }
        } while (better);
    }

    for (std::size_t at = 0; meeting && at < taken; ++at) {
        const double total = batch[at].total + meeting->others[batch[at].at].total;
        if (total < meeting->total) meeting->total = total, meeting->at = batch[at].at;
    }

    const double bucket_end = memory_->queue.floor() + width_;
    std::uint8_t* const moves = moves_.empty() ? nullptr : moves_.data();
    Index repeats = 0;
    for (std::size_t at = 0; at < offered; ++at) {
        const Entry& entry = batch[offers[at] / 32];
        const int slot = offers[at] % 32, move = move_of_[slot];
        const Index next = entry.at + offsets_[move];
        const double known = spots[next].total, total = total_after(entry, slot, spots[next]);
        const bool is_allowed = !has_walls_ || may_pass(entry.at, world_.steps[0][std::size_t(move)]);
        static constexpr double kPenalties[] = {kInfinity, 0};
        const bool is_better = is_allowed & (total < known);
        spots[next].total = std::min(known, total + kPenalties[is_allowed]);
        const std::int32_t slope = entry.slope + slopes_[move];
        const double estimate = slope * slope_unit_;
        repeats += is_better & (known + estimate < bucket_end);
        if (moves) moves[next * is_better] = std::uint8_t(move);  // 0 lies in the padding
        memory_->queue.push(total + estimate, {total, std::int32_t(next), slope}, is_better);
    }
    memory_->queue.expanded(Index(taken), repeats);
    watch_.searched(Index(count));
}

// The estimate is a whole weight for each axis times the offset along it, scaled so that no move gains more than it
// costs. Returns what the whole way gains.
double DenseDijkstra::aim(Cell start, Cell goal) {
    const Place from = world_.place(start), to = world_.place(goal);
    Point pull{};
    for (const Step& step : world_.steps[0]) {
        for (int axis = 0; axis < 3; ++axis) {
            if (step.offset[axis] && !step.offset[(axis + 1) % 3] && !step.offset[(axis + 2) % 3])
                pull[axis] = double(to[axis] - from[axis]) * std::pow(step.length / world_.shortest_step, 2);
        }
    }
    // No sum of weights across the grid overflows.
    const double most = std::min<double>(1000, 1e9 / double(world_.shape[0] + world_.shape[1] + world_.shape[2]));
    const double strongest = std::max({std::abs(pull[0]), std::abs(pull[1]), std::abs(pull[2]), 1.0});
    for (double& weight : pull) weight = std::trunc(weight / strongest * most);
    const auto weigh = [&](const Place& by) {
        return pull[0] * double(by[0]) + pull[1] * double(by[1]) + pull[2] * double(by[2]);
    };
    double steepest = 0;
    for (std::size_t move = 0; move < world_.steps[0].size(); ++move) {
        const Step& step = world_.steps[0][move];
        slopes_[move] = -std::int32_t(weigh(step.offset));
        steepest = std::max(steepest, std::abs(slopes_[move]) / step.length);
    }
    slope_unit_ = steepest > 0 ? grid_.least_cost / steepest : 0;
    return slope_unit_ * (weigh(to) - weigh(from));
}

void DenseDijkstra::begin(const Cells& starts) {
    // Inside a bucket as wide as the least move, order does not matter. A few cheap cells must not narrow them all.
    const double shortest = world_.shortest_step;
    width_ = shortest * std::max(grid_.least_cost, usual_cost_ / 4);
    memory_->queue.begin(0, width_, shortest * grid_.least_cost);
    for (Cell start : starts) {
        const Index at = index(world_.place(start));
        memory_->spots[at].total = 0;
        memory_->queue.push(0, {0, std::int32_t(at), 0});
    }
}

// Returns how many entries there were.
Index DenseDijkstra::take_lowest(Meeting* meeting) {
    Index taken = 0;
    memory_->queue.drain_in_runs(kBatch, [&](const Entry* entries, std::size_t count) {
        pays_on_leaving_ ? expand<true>(entries, count, meeting) : expand<false>(entries, count, meeting);
        taken += Index(count);
    });
    return taken;
}

// Calls `visit(from, move, to)` for each move of the way to a cell, the last first.
template <class Visit>
void DenseDijkstra::walk_back(Place at, Visit visit) const {
    for (const Spot* here; (here = &memory_->spots[index(at)])->total > 0;) {
        std::pair<double, std::uint8_t> best{kInfinity, 0};
        for (std::uint8_t move = 0; move < world_.steps[0].size(); ++move) {
            const Spot from = here[-offsets_[move]];
            const Step& step = world_.steps[0][move];
            if (!(std::abs(from.total) < here->total) || !may_pass(index(at) - offsets_[move], step)) continue;
            const double rate = pays_on_leaving_ ? from.rate : (world_.charges_mean ? from.rate : 0) + here->rate;
            best = std::min(best, {from.total + step.length * rate, move});
        }
        const Cell to = world_.cell(at);
        for (int axis = 0; axis < 3; ++axis) at[axis] -= world_.steps[0][best.second].offset[axis];
        visit(world_.cell(at), best.second, to);
    }
}

std::optional<Path> DenseDijkstra::path(Cell start, Cell goal) {
    DenseDijkstra behind(grid_, *world_.reversed, watch_);
    const double gain = aim(start, goal);
    behind.aim(goal, start);
    begin({start}), behind.begin({goal});
    Meeting meeting{nullptr};
    for (Index lead = 0;;) {
        const double lowest = lowest_key() + behind.lowest_key();
        if (lowest == kInfinity || lowest + gain > meeting.total * (1 + kTolerance)) break;
        meeting.others = (lead > 0 ? memory_ : behind.memory_)->spots.data();
        lead += lead > 0 ? -behind.take_lowest(&meeting) : take_lowest(&meeting);
    }
    if (meeting.total == kInfinity) return std::nullopt;
    const Place middle{meeting.at / layer_stride_ - 1, meeting.at % layer_stride_ / row_stride_ - 1,
                       meeting.at % row_stride_ - 1};
    Legs rest;
    behind.walk_back(middle, [&](Cell, std::uint8_t move, Cell cell) { rest.push_back({cell, move}); });
    Path path = path_of(rest, goal);
    walk_back(middle, [&](Cell from, std::uint8_t move, Cell) { path.prepend(from, move); });
    return path;
}

void DenseDijkstra::map(const Cells& starts, double* totals, std::uint8_t* moves) {
    if (moves) moves_.assign(std::size_t((world_.shape[0] + 2) * layer_stride_), kNoMove);
    for (begin(starts); lowest_key() < kInfinity;) take_lowest(nullptr);
    for (std::int32_t row = 0; row < grid_.rows; ++row) {
        const Index first = index(world_.place({row, 0}));
        const Spot* const line = memory_->spots.data() + first;
        if (moves) std::copy_n(moves_.data() + first, grid_.cols, moves + grid_.flat({row, 0}));
        std::transform(line, line + grid_.cols, totals + grid_.flat({row, 0}),
                       [](Spot spot) { return std::abs(spot.total); });
    }
}

}  // namespace mazewalk
