#include "jump_lines.hpp"

namespace mazewalk {
namespace {

using Bytes = std::vector<std::uint8_t>;

Word transpose(Word tile) {
    Word swap = (tile ^ tile >> 7) & 0x00aa00aa00aa00aa;
    tile ^= swap ^ swap << 7;
    swap = (tile ^ tile >> 14) & 0x0000cccc0000cccc;
    tile ^= swap ^ swap << 14;
    swap = (tile ^ tile >> 28) & 0x00000000f0f0f0f0;
    return tile ^ swap ^ swap << 28;
}

// The open cells as rows of bits, or as columns.
Bytes lay_out(const Grid& grid, bool columns, Watch& watch) {
    const Index height = tiles_across(grid.rows);
    const Index bands = columns ? grid.stride : height, width = columns ? height : grid.stride;
    Bytes lines(static_cast<std::size_t>(8 * bands * width));
    for (Index band = 0; band < bands; ++band) {
        watch.searched(width);
        for (Index at = 0; at < width; ++at) {
            Word tile = columns ? transpose(grid.tiles[at * grid.stride + band]) : grid.tiles[band * grid.stride + at];
            std::uint8_t* out = lines.data() + 8 * band * width + at;
            for (int line = 0; line < 8; ++line, tile >>= 8) out[line * width] = static_cast<std::uint8_t>(tile);
        }
    }
    return lines;
}

void find_stops(const Bytes& open, Index width, Bytes& backward, Bytes& forward) {
    backward.assign(open.size(), 0xff);
    forward.assign(open.size(), 0xff);
    for (Index at = 2 * width; at + 8 <= Index(open.size()) - 2 * width; at += 8) {
        const std::uint8_t* here = open.data() + at;
        Word back = ~load_word(here), ahead = back;
        for (const std::uint8_t* side : {here - width, here + width}) {
            const Word cells = load_word(side);
            ahead |= cells & ~(cells << 1 | side[-1] >> 7);
            back |= cells & ~(cells >> 1 | Word{side[8]} << 63);
        }
        store_word(backward.data() + at, back);
        store_word(forward.data() + at, ahead);
    }
}

}  // namespace

JumpLines::JumpLines(const Grid& grid, Watch& watch)
    : row_bits_(8 * grid.stride), col_bits_(8 * tiles_across(grid.rows)), open_(lay_out(grid, false, watch)) {
    find_stops(open_, row_bits_ / 8, stops_[kLeft], stops_[kRight]);
    find_stops(lay_out(grid, true, watch), col_bits_ / 8, stops_[kUp], stops_[kDown]);
}

}  // namespace mazewalk
