// The detour levels of flat.hpp, in three dimensions.
//
// A move towards the goal is free, and any other is a detour; for a step map, the moves away from the start are free.
// A level is all the cells with the same number of detours, and inside it the order does not matter. So it is flooded
// a brick of 4x4x4 cells at a time: one word, with bit 16 * layer + 4 * row + col.
#include "tuned/hadlock/cube.hpp"

#include <utility>

#include "core/scratch.hpp"

namespace mazewalk {
namespace {

constexpr int kShift[] = {16, 4, 1};
constexpr Word kFirstFace[] = {0xffff, 0x000f000f000f000f, 0x1111111111111111};

struct Brick {
    Word fresh, now, next;  // open and not yet reached; offered at this level; offered at the next
    Word levels[2];         // a reached cell's level modulo 3, plus 1, which tells it from both its neighbours'
    std::int32_t corner[3];
    Index index;
};

struct Memory {
    TileBlocks<Brick> bricks;
    WorkList<Brick*> now, next;
    std::size_t bytes() const { return bricks.bytes() + now.bytes() + next.bytes(); }
    void tidy() { bricks.tidy(), now.clear(), next.clear(); }
};

int bit_in_brick(const Place& at) { return int(16 * (at[0] & 3) + 4 * (at[1] & 3) + (at[2] & 3)); }

class Flood {
public:
    Flood(const Grid& grid, const World& world, const Place& start, const Place& centre, bool inwards)
        : grid_(grid), shape_(world.shape), centre_(centre), inwards_(inwards) {
        const auto across = [](Index cells) { return (cells + 3) / 4 + 2; };  // with a ring of wall
        strides_ = {across(shape_[1]) * across(shape_[2]), across(shape_[2]), 1};
        memory_->bricks.fit(across(shape_[0]) * strides_[0]);
        Brick* first = add(index_of(start), {start[0] & ~3, start[1] & ~3, start[2] & ~3});
        first->now = Word{1} << bit_in_brick(start);
        memory_->now.push(first);
    }

    // Calls `reach(brick, cells, level)` until it returns true. Each level first dives for the centre, for so
    // many bricks: across open ground that finds a goal at once, but it visits a brick more often.
    template <class Reach>
    bool run(Index dive, Watch& watch, Reach reach) {
        auto &now = memory_->now, &next = memory_->next;
        for (Index level = 0; !now.empty(); ++level) {
            const Word low = level % 3 == 1 ? 0 : ~Word{0}, high = level % 3 == 0 ? 0 : ~Word{0};
            for (Index taken = 0; !now.empty(); ++taken) {
                Brick& brick = taken < dive ? take_closest() : **now.head++;
                now.make_room(6), next.make_room(7);
                const Word cells = spread(brick);
                brick.levels[0] |= cells & low, brick.levels[1] |= cells & high;
                watch.searched(count_bits(cells) + 1);
                if (reach(brick, cells, level)) return true;
            }
            for (; !next.empty(); ++next.head) {
                Brick& brick = **next.head;
                brick.now = std::exchange(brick.next, 0) & brick.fresh;
                if (brick.now) now.push(&brick);
            }
        }
        return false;
    }

    // From 0 to 2, or -1 if the place was not reached. It may lie just outside the grid.
    int level_at(const Place& at) const {
        const Brick* brick = memory_->bricks.find(index_of(at));
        const int bit = bit_in_brick(at);
        return brick ? int((brick->levels[0] >> bit & 1) + 2 * (brick->levels[1] >> bit & 1)) - 1 : -1;
    }

private:
    // Of the newest few. A straight line keeps every axis free to the end, and so has the most ways round a wall.
    Brick& take_closest() {
        auto& now = memory_->now;
        const auto apart = [&](const Brick* brick) {
            Index sum = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const Index along = brick->corner[axis] - (centre_[axis] & ~3);
                sum += along * along;
            }
            return sum;
        };
        const auto is_closer = [&](const Brick* one, const Brick* other) { return apart(one) < apart(other); };
        std::iter_swap(std::min_element(now.tail - std::min<Index>(now.size(), 6), now.tail, is_closer), now.tail - 1);
        return **--now.tail;
    }

    Index index_of(const Place& at) const {
        return (at[0] + 4) / 4 * strides_[0] + (at[1] + 4) / 4 * strides_[1] + (at[2] + 4) / 4;
    }

    MAZEWALK_NO_INLINE Brick* add(Index index, const Place& corner) {
        const auto [layer, row, col] = corner;
        Word open = 0;
        if (layer >= 0 && row >= 0) {
            const Index layers = std::min<Index>(shape_[0] - layer, 4), rows = std::min<Index>(shape_[1] - row, 4);
            for (Index at = 0; at < layers && rows > 0; ++at) {
                const Cell first{std::int32_t((layer + at) * shape_[1] + row), std::int32_t(col)};
                const Word* tile = grid_.tiles + grid_.tile_of(first);
                const int skipped = 8 * (first.row & 7);
                Word lines = (tile[0] >> skipped | tile[grid_.stride] << (56 - skipped) << 8) >> (col & 4) & 0x0f0f0f0f;
                lines = (lines | lines >> 4) & 0x00ff00ff;
                open |= ((lines | lines >> 8) & ((Word{1} << 4 * rows) - 1)) << 16 * at;
            }
        }
        Brick* brick = memory_->bricks.add(index);
        *brick = {open, 0, 0, {0, 0}, {std::int32_t(layer), std::int32_t(row), std::int32_t(col)}, index};
        return brick;
    }

    // The cells of a brick whose index along the axis is below `end`.
    static Word before(const Brick& brick, int axis, Index end) {
        const Index faces = std::clamp<Index>(end - brick.corner[axis], 0, 4);
        const Word lowest = kFirstFace[axis] & ~(kFirstFace[axis] << 1);  // the first bit of each run
        return faces == 4 ? ~Word{0} : (lowest << faces * kShift[axis]) - lowest;
    }

    MAZEWALK_INLINE Word spread(Brick& brick) {
        Word free_up[3], free_down[3], may_rise[3], may_fall[3];
        for (int axis = 0; axis < 3; ++axis) {
            const Word below = before(brick, axis, centre_[axis]), above = ~before(brick, axis, centre_[axis] + 1);
            free_up[axis] = inwards_ ? below : ~below;
            free_down[axis] = inwards_ ? above : ~above;
            may_rise[axis] = free_up[axis] & ~(kFirstFace[axis] << 3 * kShift[axis]);
            may_fall[axis] = free_down[axis] & ~kFirstFace[axis];
        }
        Word cells = std::exchange(brick.now, 0) & brick.fresh;
        for (Word earlier = 0; cells != earlier;) {
            earlier = cells;
            for (int axis = 0; axis < 3; ++axis) {
                cells |=
                    ((cells & may_rise[axis]) << kShift[axis] | (cells & may_fall[axis]) >> kShift[axis]) & brick.fresh;
            }
        }
        brick.fresh &= ~cells;
        Word beside = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const int shift = kShift[axis], across = 3 * shift;
            const Word first = kFirstFace[axis], last = first << across;
            beside |= (cells & ~last) << shift | (cells & ~first) >> shift;
            pass_on(brick, axis, 1, (cells & last) >> across, free_up[axis] >> across);
            pass_on(brick, axis, -1, (cells & first) << across, free_down[axis] << across);
        }
        offer(&brick, beside, brick.next, memory_->next);
        return cells;
    }

    MAZEWALK_INLINE void pass_on(const Brick& brick, int axis, int sign, Word cells, Word free) {
        const Index index = brick.index + sign * strides_[axis];
        Brick* other = memory_->bricks.find(index);
        if (!other) {
            if (!cells) return;
            Place corner{brick.corner[0], brick.corner[1], brick.corner[2]};
            corner[axis] += 4 * sign;
            other = add(index, corner);
        }
        offer(other, cells & free, other->now, memory_->now);
        offer(other, cells & ~free, other->next, memory_->next);
    }

    static void offer(Brick* brick, Word cells, Word& offered, WorkList<Brick*>& list) {
        cells &= brick->fresh;
        *list.tail = brick;
        list.tail += (cells != 0) & (offered == 0);
        offered |= cells;
    }

    const Grid grid_;
    const Place shape_, centre_;
    const bool inwards_;
    Place strides_;
    Lease<Memory> memory_;
};

}  // namespace

std::optional<Path> hadlock_cube_path(const Grid& grid, const World& world, Cell start, Cell goal, Watch& watch) {
    const Place first = world.place(start), last = world.place(goal);
    Flood flood(grid, world, first, last, true);
    const auto holds_goal = [&](const Brick& brick, Word cells, Index) {
        return (cells >> bit_in_brick(last) & 1) & (brick.corner[0] == (last[0] & ~3)) &
               (brick.corner[1] == (last[1] & ~3)) & (brick.corner[2] == (last[2] & ~3));
    };
    const auto distance = [&](const Place& at) {
        return gap(at[0], last[0]) + gap(at[1], last[1]) + gap(at[2], last[2]);
    };
    if (!flood.run(distance(first), watch, holds_goal)) return std::nullopt;
    Path path{goal, {}};
    for (Place at = last; at != first;) {
        for (std::uint8_t move = 0;; ++move) {
            const Place from{at[0] - kCubeSteps[move][0], at[1] - kCubeSteps[move][1], at[2] - kCubeSteps[move][2]};
            const int level = flood.level_at(from);
            if (level < 0 || (level + (distance(from) < distance(at))) % 3 != flood.level_at(at)) continue;
            path.prepend(world.cell(at = from), move);
            break;
        }
    }
    return path;
}

void hadlock_cube_steps(const Grid& grid, const World& world, Cell start, std::int32_t* steps, Watch& watch) {
    const Place centre = world.place(start);
    Index offsets[64];
    for (int bit = 0; bit < 64; ++bit) offsets[bit] = grid.flat(world.cell({bit >> 4, bit >> 2 & 3, bit & 3}));
    Flood(grid, world, centre, centre, false).run(0, watch, [&](const Brick& brick, Word cells, Index level) {
        const auto [layer, row, col] = brick.corner;
        std::int32_t* const corner = steps + grid.flat(world.cell({layer, row, col}));
        for (; cells; cells &= cells - 1) {
            const int bit = lowest_bit(cells);
            const Index distance = gap(layer + (bit >> 4), centre[0]) + gap(row + (bit >> 2 & 3), centre[1]) +
                                   gap(col + (bit & 3), centre[2]);
            corner[offsets[bit]] = std::int32_t(distance + 2 * level);
        }
        return false;
    });
}

}  // namespace mazewalk
