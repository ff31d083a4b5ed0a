#include "tuned/jump_point/lines.hpp"

namespace mazewalk {
namespace {

// The open cells as rows of bits, or as columns.
void lay_out(const Grid& grid, bool columns, std::uint8_t* lines, Watch& watch) {
    const Index height = tiles_across(grid.rows);
    const Index bands = columns ? grid.stride : height, width = columns ? height : grid.stride;
    for (Index band = 0; band < bands; ++band) {
        watch.searched(width);
        for (Index at = 0; at < width; ++at) {
            Word tile = columns ? transposed(grid.tiles[at * grid.stride + band]) : grid.tiles[band * grid.stride + at];
            std::uint8_t* out = lines + 8 * band * width + at;
            for (int line = 0; line < 8; ++line, tile >>= 8) out[line * width] = static_cast<std::uint8_t>(tile);
        }
    }
}

// Leaves the outermost lines of the ring as they are: all stops.
void find_stops(const std::uint8_t* open, Index size, Index width, std::uint8_t* backward, std::uint8_t* forward) {
    for (Index at = 2 * width; at + 8 <= size - 2 * width; at += 8) {
        const std::uint8_t* here = open + at;
        Word back = ~load_word(here), ahead = back;
        for (const std::uint8_t* side : {here - width, here + width}) {
            const Word cells = load_word(side);
            ahead |= cells & ~(cells << 1 | side[-1] >> 7);
            back |= cells & ~(cells >> 1 | Word{side[8]} << 63);
        }
        store_word(backward + at, back);
        store_word(forward + at, ahead);
    }
}

}  // namespace

JumpLines::JumpLines(const Grid& grid, Watch& watch)
    : row_bits_(8 * grid.stride),
      col_bits_(8 * tiles_across(grid.rows)),
      table_bytes_(8 * grid.tile_count()),
      tables_(static_cast<std::size_t>(5 * table_bytes_), 0xff) {
    // The table of open cells first holds the columns, which are needed only here.
    std::uint8_t* const open = table(kOpenTable);
    lay_out(grid, true, open, watch);
    find_stops(open, table_bytes_, col_bits_ / 8, table(kUp), table(kDown));
    lay_out(grid, false, open, watch);
    find_stops(open, table_bytes_, row_bits_ / 8, table(kLeft), table(kRight));
}

JumpLines::JumpLines(const JumpLines& earlier, const Grid& grid, const Cells& changed) : JumpLines(earlier) {
    for (Cell cell : changed) {
        set_bit(kOpenTable, bit_index<kRight>(cell), grid.is_open(cell));
        for (int side = 0; side <= kStay; ++side) {
            const Cell near = side == kStay ? cell : after(cell, side);
            update_stop<kUp>(grid, near);
            update_stop<kLeft>(grid, near);
            update_stop<kDown>(grid, near);
            update_stop<kRight>(grid, near);
        }
    }
}

void JumpLines::set_bit(int number, Index at, bool value) {
    std::uint8_t& byte = table(number)[at >> 3];
    byte = static_cast<std::uint8_t>((byte & ~(1 << (at & 7))) | value << (at & 7));
}

// What `find_stops` gives, for one cell.
template <int kMove>
void JumpLines::update_stop(const Grid& grid, Cell cell) {
    bool stop = !grid.is_open(cell);
    for (int side : {(kMove + 1) & 3, (kMove + 3) & 3}) {
        stop |= grid.is_open(after(cell, side)) && !grid.is_open(after(after(cell, side), kMove ^ 2));
    }
    set_bit(kMove, bit_index<kMove>(cell), stop);
}

}  // namespace mazewalk
