#include "square/breach.hpp"

#include <stdexcept>

#include "square/byte_grid.hpp"

namespace mazewalk {

Cells walls_to_remove(const Grid& grid, const Cells& starts, const Cells& goals, bool joins_corners, bool keep_posts,
                      Watch& watch) {
    constexpr std::uint8_t kFresh = ByteGrid::kFresh, kOpen = ByteGrid::kOpen, kGoal = 0x20, kWayBack = 0x0f;
    const ByteGrid bytes(grid, grid.whole(), watch);
    std::uint8_t* const cells = bytes.data();
    for (std::int32_t row = 0; row < grid.rows; ++row) {
        std::uint8_t* line = cells + bytes.index({row, 0});
        const int skip = keep_posts && row % 2 == 0;
        for (Index col = skip, end = grid.cols; col < end; col += 1 + skip) line[col] |= kFresh;
    }
    for (Cell goal : goals) cells[bytes.index(goal)] |= kGoal | kFresh;

    WorkList<Index> open, walls;
    const auto enter = [&](Index at, int back) {
        cells[at] = static_cast<std::uint8_t>((cells[at] & ~kFresh) | back);
        (cells[at] & kOpen ? open : walls).push(at);
    };
    for (Cell start : starts) enter(bytes.index(start), kStay);
    while (!open.empty() || !walls.empty()) {
        if (open.empty()) std::swap(open, walls);
        Index at = *open.head++;
        if (cells[at] & kGoal) {
            Cells removed;
            for (; (cells[at] & kWayBack) != kStay; at += bytes.offset(cells[at] & kWayBack)) {
                if (!(cells[at] & kOpen)) removed.push_back(bytes.cell(at));
            }
            return {removed.rbegin(), removed.rend()};
        }
        watch.searched(1);
        for (int move = 0; move < (joins_corners ? 8 : 4); ++move) {
            if (cells[at + bytes.offset(move)] & kFresh) enter(at + bytes.offset(move), move ^ 2);
        }
    }
    throw std::invalid_argument("the posts alone separate the ends");
}

}  // namespace mazewalk
