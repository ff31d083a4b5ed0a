#include "worlds/dense.hpp"

namespace mazewalk {

bool DenseSearch::fits(const Grid& grid, const World& world) {
    constexpr Index kMostCells = Index{1} << 27;  // 16 bytes each, padding included
    const auto [layers, rows, cols] = world.shape;
    const std::size_t moves = world.steps[0].size();
    return world.is_unbroken() && moves <= 26 && world.reach == Place{layers > 1, 1, 1} &&
           grid.cell_count() <= kMostCells && (layers + 2 * (layers > 1)) * (rows + 2) * (cols + 2) <= kMostCells;
}

DenseSearch::DenseSearch(const Grid& grid, const World& world, Watch& watch)
    : grid_(grid),
      world_(world),
      watch_(watch),
      has_layers_(world.shape[0] > 1),
      pays_on_leaving_(world.is_backwards() && !world.charges_mean),
      row_stride_(world.shape[2] + 2),
      layer_stride_(row_stride_ * (world.shape[1] + 2)) {
    std::fill_n(lengths_, 27, kInfinity);
    for (int line = 0; line < 9; ++line)
        lines_[line] = (line / 3 - has_layers_) * layer_stride_ + (line % 3 - 1) * row_stride_ - 1;
    double longest = 0, dearest = 0;
    for (std::size_t move = 0; move < world.steps[0].size(); ++move) {
        const Step& step = world.steps[0][move];
        const Index slot = 9 * (step.offset[0] + has_layers_) + 3 * (step.offset[1] + 1) + step.offset[2] + 1;
        lengths_[slot] = step.length, move_of_[slot] = std::uint8_t(move), offsets_[move] = lines_[slot / 3] + slot % 3;
        longest = std::max(longest, step.length);
    }

    constexpr Spot kWall{-kInfinity, kInfinity};
    const Index size = (world.shape[0] + 2 * has_layers_) * layer_stride_;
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
    const double highest = dearest * longest * double(size), shortest = *std::min_element(lengths_, lengths_ + 27);
    usable_ = highest < 1e300 && highest < 1e15 * shortest * grid_.least_cost;
}

bool DenseSearch::may_pass(Index at, const Step& step) const {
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

template <int kLines, bool kPaysOnLeaving>
MAZEWALK_INLINE void DenseSearch::expand(Entry entry, double bucket_end) {
    Spot* const here = memory_->spots.data() + entry.at;
    if (entry.total > here->total) return;
    memory_->queue.expanded(false);
    const double left = kPaysOnLeaving || world_.charges_mean ? here->rate : 0;
    const auto rate_into = [left](const Spot& spot)
                               MAZEWALK_INLINE_LAMBDA { return kPaysOnLeaving ? left : left + spot.rate; };
    std::uint32_t better = 0;
    MAZEWALK_UNROLL
    for (int line = kLines - 1; line >= 0; --line) {
        const Spot* const spots = here + lines_[line];
        MAZEWALK_UNROLL
        for (int col = 2; col >= 0; --col) {
            better += better + (entry.total + lengths_[3 * line + col] * rate_into(spots[col]) < spots[col].total);
        }
    }
    for (; better; better &= better - 1) {
        const int slot = lowest_bit(better), move = move_of_[slot];
        if (has_walls_ && !may_pass(entry.at, world_.steps[0][std::size_t(move)])) continue;
        Spot& spot = here[offsets_[move]];
        if (spot.total < bucket_end) memory_->queue.expanded(true);
        spot.total = entry.total + lengths_[slot] * rate_into(spot);
        if (!moves_.empty()) moves_[std::size_t(entry.at + offsets_[move])] = std::uint8_t(move);
        memory_->queue.push(spot.total, {spot.total, entry.at + offsets_[move]});
    }
}

// Until the goal's total is final. With 0 for a goal, which lies in the padding, until every total is.
void DenseSearch::spread(const Cells& starts, Index goal) {
    auto& queue = memory_->queue;
    Spot* const spots = memory_->spots.data();
    // Inside a bucket as wide as the least move, order does not matter. A few cheap cells must not narrow them all.
    const double shortest = *std::min_element(lengths_, lengths_ + 27);
    const double width = shortest * std::max(grid_.least_cost, usual_cost_ / 4);
    queue.begin(0, width, shortest * grid_.least_cost);
    for (Cell start : starts) {
        const Index at = index(world_.place(start));
        spots[at].total = 0;
        queue.push(0, {0, at});
    }
    const auto take = [&](Entry entry) {
        watch_.searched(1);
        const double end = queue.floor() + width;
        if (pays_on_leaving_) return has_layers_ ? expand<9, true>(entry, end) : expand<3, true>(entry, end);
        has_layers_ ? expand<9, false>(entry, end) : expand<3, false>(entry, end);
    };
    const auto foresee = [&](Entry entry) {
        for (int line = 0; line < (has_layers_ ? 9 : 3); ++line) {
            prefetch(spots + entry.at + lines_[line]), prefetch(spots + entry.at + lines_[line] + 2);
        }
    };
    while (queue.advance() && queue.floor() <= std::abs(spots[goal].total)) queue.drain(take, foresee);
}

std::optional<WorldPath> DenseSearch::path(const Cells& starts, Cell goal) {
    Place at = world_.place(goal);
    spread(starts, index(at));
    if (std::abs(memory_->spots[index(at)].total) == kInfinity) return std::nullopt;
    WorldPath path{{goal}, {}};
    for (const Spot* here; (here = &memory_->spots[index(at)])->total > 0;) {
        std::pair<double, std::uint8_t> best{kInfinity, 0};
        for (std::uint8_t move = 0; move < world_.steps[0].size(); ++move) {
            const Spot from = here[-offsets_[move]];
            const Step& step = world_.steps[0][move];
            if (!(std::abs(from.total) < here->total) || !may_pass(index(at) - offsets_[move], step)) continue;
            best =
                std::min(best, {from.total + step.length * ((world_.charges_mean ? from.rate : 0) + here->rate), move});
        }
        for (int axis = 0; axis < 3; ++axis) at[axis] -= world_.steps[0][best.second].offset[axis];
        path.cells.push_back(world_.cell(at)), path.moves.push_back(best.second);
    }
    path.reverse();
    return path;
}

void DenseSearch::map(const Cells& starts, double* totals, std::uint8_t* moves) {
    if (moves) moves_.assign(std::size_t((world_.shape[0] + 2 * has_layers_) * layer_stride_), kNoMove);
    spread(starts, 0);
    for (std::int32_t row = 0; row < grid_.rows; ++row) {
        const Index first = index(world_.place({row, 0}));
        const Spot* const line = memory_->spots.data() + first;
        if (moves) std::copy_n(moves_.data() + first, grid_.cols, moves + grid_.flat({row, 0}));
        std::transform(line, line + grid_.cols, totals + grid_.flat({row, 0}),
                       [](Spot spot) { return std::abs(spot.total); });
    }
}

}  // namespace mazewalk
