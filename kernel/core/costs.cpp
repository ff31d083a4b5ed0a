#include "core/costs.hpp"

#include <utility>

#include "core/cpu.hpp"

namespace mazewalk {

bool measure_costs(Grid& grid) {
    // Positive floats are in the order of their bits, which compare faster. Negative ones lie below 0, and NaN outside.
    const auto infinity = std::int64_t(load_word(&kInfinity));
    return vectorised([&grid, infinity] {
        std::int64_t least = infinity, most = 0, most_finite = 0;
        for (const double *cost = grid.costs, *end = cost + grid.cell_count(); cost != end; ++cost) {
            const auto bits = std::int64_t(load_word(cost));
            least = std::min(least, bits), most = std::max(most, bits);
            most_finite = std::max(most_finite, bits & -std::int64_t{bits != infinity});
        }
        store_word(&grid.least_cost, Word(least)), store_word(&grid.dearest_cost, Word(most_finite));
        grid.least_cost = std::min(grid.least_cost, kHighestCost);
        grid.least_paid = least > 0 ? grid.least_cost : std::max(grid.dearest_cost, 1.0);
        for (Index at = 0; least == 0 && at < grid.cell_count(); ++at) {
            if (grid.costs[at] > 0) grid.least_paid = std::min(grid.least_paid, grid.costs[at]);
        }
        return least >= 0 && most <= infinity;
    });
}

std::unique_ptr<std::uint8_t[]> as_bytes(Grid& grid) {
    constexpr Index kPiece = 1024;  // so that other costs are noticed early
    std::unique_ptr<std::uint8_t[]> bytes(new std::uint8_t[std::size_t(grid.cell_count())]);
    std::uint8_t below_least = 255, most = 0;
    for (Index first = 0; first < grid.cell_count(); first += kPiece) {
        const bool fits = vectorised([&, costs = grid.costs + first, out = bytes.get() + first,
                                      count = std::min(kPiece, grid.cell_count() - first)] {
            constexpr double kNoFraction = 0x1p52;  // adding it leaves a whole number in the lowest bits
            Word errors = 0;
            std::uint8_t low = below_least, high = most;
            for (Index at = 0; at < count; ++at) {
                const double shifted = costs[at] + kNoFraction, rounded = shifted - kNoFraction;
                const Word is_finite = -Word{load_word(costs + at) != load_word(&kInfinity)};
                const Word below = load_word(&shifted) - load_word(&kNoFraction) - 1;
                errors |= (load_word(&rounded) ^ load_word(costs + at)) | ((below | (below + 1)) >> 8 & is_finite);
                out[at] = std::uint8_t(load_word(&shifted));
            }
            for (Index at = 0; at < count; ++at)
                low = std::min(low, std::uint8_t(out[at] - 1)), high = std::max(high, out[at]);
            return below_least = low, most = high, errors == 0;
        });
        if (!fits) return nullptr;
    }
    if (most == 0) return nullptr;
    grid.least_paid = grid.least_cost = below_least + 1, grid.dearest_cost = most, grid.small_costs = bytes.get();
    return bytes;
}

void steps_as_costs(const std::int32_t* steps, Index count, double move_cost, double* totals) {
    vectorised([=] {
        // Without a branch, which the walls would make unpredictable.
        for (Index at = 0; at < count; ++at) totals[at] = steps[at] * move_cost + (steps[at] < 0 ? kInfinity : 0);
    });
}

void scale_costs(double* totals, Index count, double scale) {
    if (scale == 1) return;
    vectorised([=] {
        for (Index at = 0; at < count; ++at) {
            totals[at] = std::min(totals[at] * scale, totals[at] < kInfinity ? kHighestCost : kInfinity);
        }
    });
}

static double flat_cost_of(const Path& path, const Grid& grid, const World& world) {
    const std::vector<Step>& steps = world.steps[0];
    const Tariff& tariff = *world.tariff;
    if (grid.least_cost == grid.dearest_cost && tariff.down == tariff.across) {
        Index diagonals = 0;
        const auto size = Index(path.back.size()), counted = tariff.diagonal ? size : 0;
        Index at = 0;
        for (; at + 8 <= counted; at += 8)
            diagonals += Index((load_word(path.back.data() + at) >> 2 & kLeftColumn) * kLeftColumn >> 56);
        for (; at < counted; ++at) diagonals += path.back[std::size_t(at)] >> 2;
        return grid.least_cost *
               (double(size - diagonals) * steps.front().length + double(diagonals) * steps.back().length);
    }
    Index offsets[8], at = grid.flat(path.goal);
    double lengths[8], total = 0;
    for (std::size_t move = 0; move < steps.size(); ++move) {
        offsets[move] = grid.flat(steps[move].folded), lengths[move] = steps[move].length;
    }
    for (std::uint8_t move : path.back) at += offsets[move];
    for (auto move = path.back.rbegin(); move != path.back.rend(); ++move) {
        const Index from = std::exchange(at, at - offsets[*move]);
        total += lengths[*move] * (grid.costs ? tariff.rate(grid.costs[from], grid.costs[at]) : 1);
    }
    return total;
}

double cost_of(const Path& path, const Grid& grid, const World& world) {
    if (world.tariff) return flat_cost_of(path, grid, world);
    const Cells cells = world.cells_of(path);
    double total = 0;
    for (std::size_t at = 0; at < path.back.size(); ++at) {
        const Cell from = cells[at], to = cells[at + 1];
        const std::size_t move = path.back.rbegin()[Index(at)] ^ 2;
        const double rate = grid.rate(from, to, world.share_left());
        double least = move == kLink ? kInfinity : world.steps[0][move].length * rate;
        if (move == kLink) {
            world.each_link(from, [&](Cell head, double length, double fee) {
                if (head == to) least = std::min(least, length * rate + fee);
            });
        }
        total += least;
    }
    return total;
}

}  // namespace mazewalk
