#include "core/spanning_trees.hpp"

#include <array>
#include <numeric>
#include <utility>

#include "core/dice.hpp"

namespace mazewalk {
namespace {

// A room that is not yet in the tree is kRoom or more. Wilson's walk adds the move by which it left.
constexpr std::uint8_t kOpen = 0, kWall = 1, kRoom = 2;

// A cell is an index. A move that leaves by a side lands on a wall line, so only the array's ends need a check.
class Lattice {
public:
    Lattice(std::uint8_t* cells, const std::vector<Index>& shape, Watch& watch)
        : cells_(cells), shape_(shape), axes_(int(shape.size())), watch_(watch) {
        for (int axis = axes_ - 1; axis >= 0; size_ *= shape[std::size_t(axis--)]) {
            moves_[axis] = -size_, moves_[axes_ + axis] = size_, first_ += size_;
        }
        std::fill_n(cells, size_, kWall);
        each_room([cells](Index room) { cells[room] = kRoom; });
    }

    void backtracker(const std::uint8_t* dice) {
        std::vector<Index> trail{first_};
        cells_[first_] = kOpen;
        while (!trail.empty()) {
            Index choices[6], count = 0;
            const Index room = trail.back();
            for (int move = 0; move < 2 * axes_; ++move) {
                choices[count] = moves_[move];
                count += at(room + 2 * moves_[move]) == kRoom;
            }
            watch_.searched(1);
            if (count)
                trail.push_back(open(room, choices[*++dice % unsigned(count)]));
            else
                trail.pop_back();
        }
    }

    void wilson(Dice random) {
        cells_[any_room(random)] = kOpen;
        each_room([&](Index first) {
            for (Index room = first; cells_[room] != kOpen; watch_.searched(1)) {
                const Index move = random.below(2 * axes_), next = room + 2 * moves_[move];
                if (at(next) != kWall) cells_[std::exchange(room, next)] = std::uint8_t(kRoom + move);
            }
            for (Index room = first; cells_[room] != kOpen;) {
                const Index move = moves_[cells_[room] - kRoom];
                open(room += 2 * move, -move);
            }
        });
    }

    void prim(Dice random) {
        std::vector<Door> doors;
        const auto add_doors = [&](Index room) {
            for (int move = 0; move < 2 * axes_; ++move) {
                if (at(room + 2 * moves_[move]) == kRoom) doors.push_back({room, moves_[move]});
            }
        };
        const Index first = any_room(random);
        cells_[first] = kOpen;
        for (add_doors(first); !doors.empty(); watch_.searched(1)) {
            const Door door = take_any(doors, random);
            if (cells_[door.beyond()] == kRoom) add_doors(open(door.room, door.move));
        }
    }

    void kruskal(Dice random) {
        std::vector<Door> doors;
        each_room([&](Index room) {
            for (int move = axes_; move < 2 * axes_; ++move) {
                if (at(room + 2 * moves_[move]) != kWall) doors.push_back({room, moves_[move]});
            }
            cells_[room] = kOpen;
        });
        std::vector<Index> leaders(std::size_t(size_ / 2 + 1));  // rooms are at least two cells apart
        std::iota(leaders.begin(), leaders.end(), 0);
        const auto leader = [of = leaders.data()](Index room) {
            for (room /= 2; of[room] != room;) room = of[room] = of[of[room]];
            return of + room;
        };
        while (!doors.empty()) {
            const Door door = take_any(doors, random);
            Index *const one = leader(door.room), *const other = leader(door.beyond());
            if (one != other) *one = *other, open(door.room, door.move);
            watch_.searched(1);
        }
    }

    void division(Dice random) {
        Sides sides{};
        for (int axis = 0; axis < axes_; ++axis) sides[std::size_t(axis)] = shape_[std::size_t(axis)] / 2;
        divide(first_, sides, random);
    }

private:
    using Sides = std::array<Index, 3>;  // in rooms

    struct Door {
        Index room, move;
        Index beyond() const { return room + 2 * move; }
    };

    std::uint8_t at(Index cell) const { return Word(cell) < Word(size_) ? cells_[cell] : kWall; }

    Index open(Index room, Index move) {
        cells_[room + move] = cells_[room + 2 * move] = kOpen;
        return room + 2 * move;
    }

    template <class Visit>
    void each_room(Visit visit) const {
        const Index cols = shape_.back(), layer = cols * shape_[shape_.size() - 2];
        for (Index top = axes_ == 3 ? layer : 0; top < size_; top += 2 * layer) {
            for (Index row = top + cols; row < top + layer; row += 2 * cols) {
                for (Index col = 1; col < cols; col += 2) visit(row + col);
            }
        }
    }

    Index any_room(Dice& random) const {
        for (;;) {
            if (const Index cell = random.below(size_); cells_[cell] == kRoom) return cell;
        }
    }

    static Door take_any(std::vector<Door>& doors, Dice& random) {
        const Door door = std::exchange(doors[std::size_t(random.below(Index(doors.size())))], doors.back());
        doors.pop_back();
        return door;
    }

    // Cuts a box of rooms across its longest side, and leaves one door in the cut.
    void divide(Index corner, Sides sides, Dice& random) {
        watch_.searched(1);
        const auto longest = std::size_t(std::max_element(sides.begin(), sides.end()) - sides.begin());
        if (sides[longest] == 1) return void(cells_[corner] = kOpen);
        const Index* const strides = moves_ + axes_;
        const Index cut = 1 + random.below(sides[longest] - 1), beyond = corner + 2 * cut * strides[longest];
        Index room = beyond;
        for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
            if (axis != longest) room += 2 * random.below(sides[axis]) * strides[axis];
        }
        cells_[room - strides[longest]] = kOpen;
        const Index rest = std::exchange(sides[longest], cut) - cut;
        divide(corner, sides, random);
        sides[longest] = rest;
        divide(beyond, sides, random);
    }

    std::uint8_t* const cells_;
    const std::vector<Index>& shape_;
    const int axes_;
    Watch& watch_;
    Index size_ = 1, first_ = 0, moves_[6] = {};
};

}  // namespace

void carve(std::uint8_t* cells, const std::vector<Index>& shape, Carving carving, const std::uint8_t* dice,
           Watch& watch) {
    Lattice lattice(cells, shape, watch);
    if (carving == Carving::kBacktracker) return lattice.backtracker(dice);
    const Dice random{load_word(dice)};
    if (carving == Carving::kWilson) return lattice.wilson(random);
    if (carving == Carving::kPrim) return lattice.prim(random);
    carving == Carving::kKruskal ? lattice.kruskal(random) : lattice.division(random);
}

}  // namespace mazewalk
