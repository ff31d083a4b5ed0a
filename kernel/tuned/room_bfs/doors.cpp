#include "tuned/room_bfs/doors.hpp"

namespace mazewalk {
namespace {

// Byte i of entry n is the i-th pair of bits of n.
constexpr auto kPairsAsBytes = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        for (int pair = 0; pair < 4; ++pair) table[byte] |= (byte >> 2 * pair & 3) << 8 * pair;
    }
    return table;
}();

}  // namespace

// An odd number of words in a row spreads a column over the cache.
Doors::Doors(const Grid& grid, const Lattice& lattice, Watch& watch)
    : grid_(grid), lattice_(lattice), stride_(Index((lattice.cols.places.size() / 8 + 2) | 1) * 8) {
    const auto rows = Index(lattice.rows.places.size()), cols = Index(lattice.cols.places.size());
    memory_->rooms.fit((rows + 5) * stride_);
    std::fill_n(data() - stride_, stride_, std::uint8_t{0});
    // A band may run over the end of its run. The next run, or the seam, puts that right.
    for (const RoomLines::Run& down : lattice.rows.runs) {
        for (Index row = down.first; row < down.end; row += 4) {
            for (const RoomLines::Run& along : lattice.cols.runs) read_band(row, along);
            watch.searched(grid.stride);
        }
    }
    for (const RoomLines::Run& down : lattice.rows.runs) {
        for (Index at = 0; down.first > 0 && at < 2 * cols; ++at) read_at_seam(down.first - at % 2, at / 2);
    }
    for (const RoomLines::Run& along : lattice.cols.runs) {
        for (Index at = 0; along.first > 0 && at < 2 * rows; ++at) read_at_seam(at / 2, along.first - at % 2);
    }
}

// Four rows of rooms, a block of 4x4 at a time.
void Doors::read_band(Index row, RoomLines::Run cols) {
    constexpr Word kEvenCells = 0x0055005500550055;
    const Grid grid = grid_;
    const Index stride = stride_;
    Cell corner = cell(row * stride + cols.first);
    const bool has_below = corner.row + 8 < grid.rows;
    std::uint8_t *out = data() + row * stride + cols.first, *const end = out + (cols.end - cols.first);
    for (Word from_left = 0, cells = grid.block_at(corner); out < end; corner.col += 8, out += 4) {
        const Word below = has_below ? grid.block_at(after(corner, kDown, 8)) : 0;
        const Word next = corner.col + 8 < grid.cols ? grid.block_at(after(corner, kRight, 8)) : 0;
        const Word rooms = cells & kEvenCells;
        const Word down = rooms & cells >> 8 & (cells >> 16 | below << 48);
        const Word right = rooms & cells >> 1 & ((cells >> 2 & ~(kLeftColumn << 6)) | (next & kLeftColumn) << 6);
        const Word pairs = ((right << 2 & ~kLeftColumn) | from_left) << 1 | down << 8 | right << 9;
        std::uint32_t doors;
        std::memcpy(&doors, out - stride, sizeof doors);
        for (int line = 0; line < 4; ++line) {
            const std::uint32_t up = doors >> kDown & 0x01010101;
            doors = up | kPairsAsBytes[pairs >> 16 * line & 0xff] | kPairsAsBytes[pairs >> (16 * line + 8) & 0xff] << 2;
            std::memcpy(out + line * stride, &doors, sizeof doors);
        }
        from_left = right >> 6 & kLeftColumn, cells = next;
    }
}

void Doors::read_at_seam(Index row, Index col) {
    const Index room = row * stride_ + col;
    const Cell here = cell(room);
    unsigned doors = kBesideSeam;
    for (int move = 0; move < 4; ++move) doors |= unsigned(grid_.is_open(here) && door_length(here, move)) << move;
    data()[room] = std::uint8_t(doors);
}

}  // namespace mazewalk
