#include "core/flow.hpp"

namespace mazewalk {

constexpr std::size_t kCodes = 256;

Flow::Flow(const World& world)
    : moves(std::size_t(world.blank().cell_count()), kNoMove), world_(world), offsets_(2 * kCodes) {
    for (std::size_t line = 0; line < 2; ++line) {
        for (std::size_t move = 0; move < world.steps[line].size(); ++move) {
            offsets_[line * kCodes + move] = world.steps[line][move].offset;
        }
        offsets_[line * kCodes + kLink] = {0, 0, -kNoLimit};  // which leads outside, as wrapping does
    }
}

MAZEWALK_INLINE bool Flow::contains(const Place& at) const {
    const Place& shape = world_.shape;
    return Word(at[0]) < Word(shape[0]) && Word(at[1]) < Word(shape[1]) && Word(at[2]) < Word(shape[2]);
}

MAZEWALK_INLINE Place Flow::after(const Place& at) const {
    const std::uint8_t move = moves[std::size_t(flat(at))];
    const Place& by = offsets_[std::size_t((world_.stagger_axis == 1 ? at[1] : at[2]) & 1) * kCodes + move];
    const Place next{at[0] + by[0], at[1] + by[1], at[2] + by[2]};
    if (contains(next)) return next;
    return world_.place(move == kLink ? link_heads.at(flat(at)) : world_.landing({at[0], at[1], at[2]}, by, 1).value());
}

template <int kAxes>
bool Flow::advance(const std::int64_t* places, Index count, std::int64_t* moved) const {
    for (; count > 0; --count, places += kAxes, moved += kAxes) {
        const Place at{kAxes == 3 ? places[0] : 0, places[kAxes - 2], places[kAxes - 1]};
        if (!contains(at)) return false;
        const Place next = after(at);
        moved[0] = next[0], moved[kAxes - 2] = next[1], moved[kAxes - 1] = next[2];
    }
    return true;
}

bool Flow::advance(const std::int64_t* places, Index count, int axes, std::int64_t* moved) const {
    return axes == 2 ? advance<2>(places, count, moved) : advance<3>(places, count, moved);
}

Path Flow::path(Cell start, Watch& watch) const {
    Legs legs;
    Place at = world_.place(start);
    for (std::uint8_t move; (move = moves[std::size_t(flat(at))]) != kNoMove; at = after(at), watch.searched(1)) {
        legs.push_back({world_.cell(at), move});
    }
    return path_of(legs, world_.cell(at));
}

void Flow::follow(const std::int32_t* steps, std::size_t count, Watch& watch) {
    const Grid grid = world_.blank();
    for (std::int32_t row = 0; row < grid.rows; ++row, watch.searched(grid.stride)) {
        const Index first = grid.flat({row, 0});
        const std::int32_t* const line = steps + first;
        std::uint8_t* const __restrict out = moves.data() + first;
        for (std::size_t move = count; move-- > 0;) {
            const Place& by = world_.steps[0][move].offset;
            const std::optional<Cell> next = world_.landing(world_.place({row, 0}), {by[0], by[1], 0}, 1);
            if (!next) continue;
            const Index shift = grid.flat(*next) - first + by[2];
            for (Index col = by[2] < 0, end = grid.cols - (by[2] > 0); col < end; ++col) {
                const bool is_closer = std::uint32_t(line[col + shift]) < std::uint32_t(std::max(line[col], 0));
                out[col] = is_closer ? std::uint8_t(move) : out[col];
            }
        }
    }
}

void Flow::spread_marks(std::int32_t* marks, Watch& watch) const {
    const Grid grid = world_.blank();
    std::vector<Index> trail;
    for (Cell first{0, 0}; first.row < grid.rows; ++first.row) {
        for (first.col = 0; first.col < grid.cols; ++first.col, trail.clear()) {
            Place at = world_.place(first);
            for (; marks[flat(at)] < 0 && moves[std::size_t(flat(at))] != kNoMove; at = after(at)) {
                trail.push_back(flat(at));
            }
            for (Index earlier : trail) marks[earlier] = marks[flat(at)];
            watch.searched(Index(trail.size()) + 1);
        }
    }
}

}  // namespace mazewalk
