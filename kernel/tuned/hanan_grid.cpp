#include "tuned/hanan_grid.hpp"

#include "core/buckets.hpp"
#include "core/cpu.hpp"

namespace mazewalk {
namespace {

using Lines = std::vector<std::int32_t>;

// Bit i of `changes` is set if line `first + i` differs from the one before it.
void add_lines(Lines& lines, Index first, Word changes, Index count) {
    for (; changes; changes &= changes - 1) {
        const auto line = std::int32_t(first + lowest_bit(changes));
        if (line > lines.back() + 1 && line < count) lines.push_back(line - 1);
        if (line > lines.back() && line < count) lines.push_back(line);
    }
}

// With a line of wall at each end, so that no move needs a check of bounds.
Lines with_ends(const Lines& lines, std::int32_t one, std::int32_t other) {
    Lines all{-1};
    all.reserve(lines.size() + 4), all.insert(all.end(), lines.begin(), lines.end()), all.push_back(lines.back() + 1);
    for (const std::int32_t line : {one, other}) {
        if (const auto at = std::lower_bound(all.begin(), all.end(), line); *at != line) all.insert(at, line);
    }
    return all;
}

// Its `Cell`s are crossings, numbered by the lines that are searched.
class BandSearch {
public:
    BandSearch(const Grid& grid, const Bands& bands, Cell start, Cell goal)
        : rows(with_ends(bands.rows, start.row, goal.row)),
          cols(with_ends(bands.cols, start.col, goal.col)),
          grid_(grid) {
        memory_->steps.fit(Index(rows.size() * cols.size()));
    }

    // In order of detours: on the way to the goal, or without one, away from the start.
    void run(Cell start, std::optional<Cell> goal, Watch& watch) {
        const Cell aim = goal.value_or(start), last = crossing_at(aim);
        const Index sign = goal ? 1 : -1;
        auto& queue = memory_->queue;
        const auto offer = [&](Cell crossing, std::int32_t total) MAZEWALK_INLINE_LAMBDA {
            if (std::uint32_t(steps(crossing)) <= std::uint32_t(total) || !grid_.is_open(cell(crossing))) return;
            memory_->steps[slot(crossing)] = total + 1, memory_->touched.push_back(slot(crossing));
            queue.push(double(total + sign * manhattan(cell(crossing), aim)), {total, crossing});
        };
        queue.begin(double(manhattan(start, aim)), 2, 1);
        offer(crossing_at(start), 0);
        while (queue.advance() && !(goal && steps(last) >= 0 && queue.floor() > steps(last))) {
            queue.drain([&](Entry entry) {
                if (entry.total != steps(entry.crossing)) return;
                watch.searched(4);
                MAZEWALK_UNROLL
                for (int move = 0; move < 4; ++move)
                    offer(after(entry.crossing, move), entry.total + length(entry.crossing, move));
            });
        }
    }

    // -1 if it was not reached.
    std::int32_t steps(Cell crossing) const { return memory_->steps[slot(crossing)] - 1; }
    std::int32_t length(Cell crossing, int move) const {
        return std::int32_t(manhattan(cell(crossing), cell(after(crossing, move))));
    }
    Cell crossing_at(Cell cell) const { return {number_in(rows, cell.row), number_in(cols, cell.col)}; }

    const Lines rows, cols;

private:
    struct Entry {
        std::int32_t total;
        Cell crossing;
    };
    struct Memory {
        Zeroed<std::int32_t> steps;  // each 1 too high
        std::vector<Index> touched;
        Buckets<Entry> queue;

        std::size_t bytes() const { return steps.bytes() + touched.capacity() * sizeof(Index) + queue.bytes(); }
        void tidy() {
            for (Index at : touched) steps[at] = 0;
            touched.clear(), queue.tidy();
        }
    };

    static std::int32_t number_in(const Lines& lines, std::int32_t line) {
        return std::int32_t(std::lower_bound(lines.begin(), lines.end(), line) - lines.begin());
    }
    Cell cell(Cell crossing) const { return {rows[std::size_t(crossing.row)], cols[std::size_t(crossing.col)]}; }
    Index slot(Cell crossing) const { return crossing.row * Index(cols.size()) + crossing.col; }

    const Grid& grid_;
    const Lease<Memory> memory_;
};

// Of a cell that lies so far from each of two others. If one of those is reached, all three are.
std::int32_t steps_between(std::int32_t first, std::int32_t from_first, std::int32_t last, std::int32_t from_last) {
    return std::int32_t(std::min(std::uint32_t(first) + from_first, std::uint32_t(last) + from_last)) | first >> 31;
}

}  // namespace

Bands::Bands(const Grid& grid, Watch& watch) : rows{0}, cols{0} {
    constexpr Index kCellsPerCrossing = 8;
    const auto are_too_many = [&](Index columns) {
        return kCellsPerCrossing * Index(rows.size()) * columns > grid.cell_count();
    };
    std::vector<Word> across(std::size_t(grid.stride - 2));
    for (std::int32_t row = 0; row < grid.rows; row += 8, watch.searched(grid.stride)) {
        const Word* const tiles = grid.tiles + grid.tile_of({row, 0});
        Word down = 0;
        for (Index at = 0; at < Index(across.size()); ++at) {
            const Word tile = tiles[at];
            down |= tile ^ (tile << 8 | tiles[at - grid.stride] >> 56);
            across[std::size_t(at)] |= tile ^ ((tile << 1 & ~kLeftColumn) | (tiles[at - 1] >> 7 & kLeftColumn));
        }
        add_lines(rows, row, columns_of(transposed(down)), grid.rows);
        // Now and then, so that most maps are given up early.
        if (row % 64 != 56) continue;
        Index changes = 0;
        for (const Word tile : across) changes += count_bits(columns_of(tile));
        if (are_too_many(changes)) {
            rows.clear();
            return;
        }
    }
    for (std::size_t at = 0; at < across.size(); ++at)
        add_lines(cols, 8 * Index(at), columns_of(across[at]), grid.cols);
    if (rows.back() < grid.rows - 1) rows.push_back(grid.rows - 1);
    if (cols.back() < grid.cols - 1) cols.push_back(grid.cols - 1);
    if (are_too_many(Index(cols.size())) || grid.cell_count() >= kMostSteps) rows.clear();
}

std::optional<Path> hanan_path(const Grid& grid, const Bands& bands, Cell start, Cell goal, Watch& watch) {
    BandSearch search(grid, bands, start, goal);
    search.run(start, goal, watch);
    Cell here = search.crossing_at(goal);
    if (search.steps(here) < 0) return std::nullopt;
    Path path{goal, std::vector<std::uint8_t>(std::size_t(search.steps(here)))};
    for (auto out = path.back.begin(); out != path.back.end();) {
        const auto leads_back = [&](int move) {
            const std::int32_t before = search.steps(after(here, move));
            return before >= 0 && search.steps(here) - before == search.length(here, move);
        };
        std::uint8_t move = kUp;
        while (!leads_back(move)) ++move;
        out = std::fill_n(out, search.length(here, move), move);
        here = after(here, move);
    }
    return path;
}

void hanan_steps(const Grid& grid, const Bands& bands, Cell start, std::int32_t* steps, Watch& watch) {
    BandSearch search(grid, bands, start, start);
    search.run(start, std::nullopt, watch);
    const std::int32_t *const rows = search.rows.data(), *const cols = search.cols.data();
    for (Cell at{1, 1}; rows[at.row] < grid.rows; ++at.row) {
        std::int32_t* const lower = steps + grid.flat({rows[at.row], 0});
        for (at.col = 1; cols[at.col] < grid.cols; ++at.col) {
            const std::int32_t left = cols[at.col - 1], right = cols[at.col], first = search.steps(after(at, kLeft)),
                               last = search.steps(at);
            for (std::int32_t col = left + 1; col < right; ++col)
                lower[col] = steps_between(first, col - left, last, right - col);
            lower[right] = last;
        }
        const std::int32_t top = rows[at.row - 1], bottom = rows[at.row];
        for (std::int32_t row = top + 1; row < bottom; ++row, watch.searched(grid.cols / 8)) {
            vectorised([=, count = grid.cols, upper = steps + grid.flat({top, 0}), out = steps + grid.flat({row, 0})] {
                for (std::int32_t col = 0; col < count; ++col)
                    out[col] = steps_between(upper[col], row - top, lower[col], bottom - row);
            });
        }
        watch.searched(grid.cols);
    }
}

}  // namespace mazewalk
