#include "tuned/room_bfs/lattice.hpp"

namespace mazewalk {
namespace {

// `with_moves` has a bit for each line that must hold rooms.
std::optional<RoomLines> lines_through(const std::vector<std::uint8_t>& with_moves, std::int32_t size) {
    const auto has_moves = [&](std::int32_t at) { return at < size && with_moves[std::size_t(at / 8)] >> at % 8 & 1; };
    std::int32_t place = 0;
    while (place < size && !has_moves(place)) ++place;
    RoomLines lines{{}, std::vector<std::int32_t>(std::size_t(size), -1), {{0, 0}}};
    for (place = place < size ? place % 2 : 0; place < size; place += 2) {
        if (has_moves(place + 1)) {
            if (has_moves(place)) return std::nullopt;
            ++place, lines.runs.push_back({lines.runs.back().end, lines.runs.back().end});
        }
        lines.numbers[std::size_t(place)] = lines.runs.back().end++;
        lines.places.push_back(place);
        if (has_moves(place + 1)) return std::nullopt;
    }
    constexpr std::size_t kLinesPerSeam = 16;
    return lines.runs.size() <= 2 + lines.places.size() / kLinesPerSeam ? std::optional(lines) : std::nullopt;
}

}  // namespace

std::optional<Lattice> Lattice::of(const Grid& grid) {
    if (grid.tile_count() >= Index{1} << 22) return std::nullopt;
    const Index across = grid.stride - 2;
    std::vector<std::uint8_t> rows;
    std::vector<Word> downward(std::size_t(across), 0);
    for (std::int32_t row = 0; row < grid.rows; row += 8) {
        const Word* const tiles = grid.tiles + grid.tile_of({row, 0});
        Word rightward = 0;
        for (Index at = 0; at < across; ++at) {
            rightward |= tiles[at] & ((tiles[at] >> 1 & ~kRightColumn) | (tiles[at + 1] & kLeftColumn) << 7);
            downward[std::size_t(at)] |= tiles[at] & (tiles[at] >> 8 | tiles[at + grid.stride] << 56);
        }
        rows.push_back(columns_of(transposed(rightward)));
        if (rows.back() & rows.back() >> 1) return std::nullopt;  // most maps end here, at once
    }
    std::vector<std::uint8_t> cols(downward.size());
    std::transform(downward.begin(), downward.end(), cols.begin(), columns_of);
    std::optional<RoomLines> down = lines_through(rows, grid.rows), along = lines_through(cols, grid.cols);
    if (!down || !along) return std::nullopt;
    return Lattice{std::move(*down), std::move(*along)};
}

}  // namespace mazewalk
