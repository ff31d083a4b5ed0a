// A lattice's rooms as one byte each, with a bit for each move that leads to another room.
#pragma once

#include "core/scratch.hpp"
#include "core/watch.hpp"
#include "tuned/room_bfs/lattice.hpp"

namespace mazewalk {

class Doors {
public:
    static constexpr std::uint8_t kBesideSeam = 0x10;

    Doors(const Grid& grid, const Lattice& lattice, Watch& watch);

    // A search may write over the bytes. There is a spare row above and below, and a spare column.
    std::uint8_t* data() const { return memory_->rooms.data() + stride_; }
    Index stride() const { return stride_; }
    Index offset(int move) const { return kRowStep[move] * stride_ + kColStep[move]; }
    Cell cell(Index room) const {
        return {lattice_.rows.places[std::size_t(room / stride_)], lattice_.cols.places[std::size_t(room % stride_)]};
    }

    // The room at an open cell, or -1.
    Index room_at(Cell cell) const {
        const Index row = lattice_.rows.numbers[std::size_t(cell.row)],
                    col = lattice_.cols.numbers[std::size_t(cell.col)];
        return (row | col) < 0 ? -1 : row * stride_ + col;
    }

    // The steps to the next room that way, or 0 if a wall comes first.
    int door_length(Cell cell, int move) const {
        for (int steps = 1; grid_.is_open(cell = after(cell, move)); ++steps) {
            if (room_at(cell) >= 0) return steps;
        }
        return 0;
    }

    // Calls `visit(room, move, steps)` for the cell itself, with kStay, or else for each room that its door leads to.
    template <class Visit>
    void each_room_at(Cell cell, Visit visit) const {
        if (room_at(cell) >= 0) return visit(room_at(cell), kStay, 0);
        for (int move = 0; move < 4; ++move) {
            if (const int steps = door_length(cell, move)) visit(room_at(after(cell, move, steps)), move, steps);
        }
    }

private:
    struct Memory {
        Zeroed<std::uint8_t> rooms;
        std::size_t bytes() const { return rooms.bytes(); }
        void tidy() {}
    };
    void read_band(Index row, RoomLines::Run cols);
    void read_at_seam(Index row, Index col);

    const Grid grid_;
    const Lattice& lattice_;
    const Index stride_;
    Lease<Memory> memory_;
};

}  // namespace mazewalk
