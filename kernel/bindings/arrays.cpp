// The functions that keep nothing between calls.
#include "bindings/routes.hpp"
#include "bindings/unlocked.hpp"
#include "core/distance_transform.hpp"
#include "core/spanning_trees.hpp"

namespace mazewalk {
namespace {

nb::bytes pack_walls(Matrix<const std::uint8_t> walls) {
    const auto rows = Index(walls.shape(0)), cols = Index(walls.shape(1));
    require_shape(rows, cols);
    const auto tiles = new_bytes<Word>(std::size_t(tiles_across(rows) * tiles_across(cols)));
    unlocked(nb::none(), [&](Watch&) { pack(walls.data(), rows, cols, tiles.second); });
    return tiles.first;
}

void require_open(const std::uint8_t* walls, const Grid& grid, Cell start, Cell goal) {
    for (Cell end : {start, goal}) require(grid.contains(end) && !walls[grid.flat(end)], "an end is not an open cell");
}

// A small maze is solved in about the time that the next one takes to arrive from memory.
void prefetch_small(const std::uint8_t* walls, const Grid& grid) {
    for (Index cell = 0; cell < std::min<Index>(grid.cell_count(), 1024); cell += 64) prefetch(walls + cell);
}

nb::object array_path(Matrix<const std::uint8_t> walls, Pair first, Pair last, nb::handle make, nb::handle listener) {
    const auto rows = Index(walls.shape(0)), cols = Index(walls.shape(1));
    require_shape(rows, cols);
    const Grid grid = Grid::blank(rows, cols);
    const Cell start{first.first, first.second}, goal{last.first, last.second};
    require_open(walls.data(), grid, start, goal);
    const std::optional<Path> path = unlocked(listener, [&](Watch& watch) {
        return Planner::path_in_bytes(walls.data(), grid, nullptr, start, goal, watch);
    });
    return path ? route_of(*path, double(path->back.size()), nullptr, make) : nb::none();
}

// The mazes lie one below another, and each row of `ends` is a start and a goal.
nb::list stack_paths(const World& world, Matrix<const std::uint8_t> walls, const Costs& costs,
                     Matrix<const std::int32_t> ends, nb::handle make, nb::handle listener) {
    const Grid blank = world.blank();
    const auto count = Index(ends.shape(0));
    const std::uint8_t* const all_walls = data_of(walls, count * blank.rows, blank.cols);
    const double* const all_costs = costs ? data_of(*costs, count * blank.rows, blank.cols) : nullptr;
    const std::int32_t* const all_ends = data_of(ends, count, 4);
    std::vector<Answer> answers;
    answers.reserve(ends.shape(0));
    unlocked(listener, [&](Watch& watch) {
        for (Index at = 0; at < count; ++at, watch.searched(64)) {
            Grid grid = blank;
            const std::uint8_t* const own_walls = all_walls + at * grid.cell_count();
            const Cell start{all_ends[4 * at], all_ends[4 * at + 1]}, goal{all_ends[4 * at + 2], all_ends[4 * at + 3]};
            require_open(own_walls, grid, start, goal);
            if (at + 1 < count) prefetch_small(own_walls + grid.cell_count(), grid);
            if (all_costs) grid.costs = all_costs + at * grid.cell_count();
            require(!all_costs || measure_costs(grid), "a cost is negative or NaN");
            answers.emplace_back(Planner::path_in_bytes(own_walls, grid, &world, start, goal, watch), grid, world);
        }
    });
    return routes_of(answers, world, make);
}

// With four moves, for mazes of `rows` rows. False, with nothing written, unless the bit-parallel search suits them.
bool small_step_maps(Matrix<const std::uint8_t> walls, Index rows, Matrix<const std::int32_t> starts,
                     Matrix<float> out) {
    const auto count = Index(starts.shape(0)), cols = Index(walls.shape(1));
    require_shape(rows, cols);
    const std::uint8_t* const all_walls = data_of(walls, count * rows, cols);
    const std::int32_t* const cells = data_of(starts, count, 2);
    float* const maps = data_of(out, count * rows, cols);
    return unlocked(nb::none(), [&](Watch& watch) {
        const Grid grid = Grid::blank(rows, cols);
        for (Index at = 0; at < count; ++at, watch.searched(64)) {
            const Cell start{cells[2 * at], cells[2 * at + 1]};
            require_open(all_walls + at * rows * cols, grid, start, start);
            if (at + 1 < count) prefetch_small(all_walls + (at + 1) * rows * cols, grid);
            if (!Planner::small_step_map(all_walls + at * rows * cols, grid, start, maps + at * rows * cols))
                return false;
        }
        return true;
    });
}

// The cells of a path on a flat grid, from its goal and its moves.
nb::bytes unfold(nb::bytes goal, nb::bytes moves) {
    // As one word, a cell moves by one subtraction.
    static constexpr auto kChanges = [] {
        std::array<Word, 8> table{};
        for (std::size_t move = 0; move < 8; ++move) table[move] = Word(kRowStep[move]) + (Word(kColStep[move]) << 32);
        return table;
    }();
    require(goal.size() == sizeof(Cell), "the goal is no cell");
    const auto* const codes = static_cast<const std::uint8_t*>(moves.data());
    const auto [bytes, cells] = new_bytes<Cell>(moves.size() + 1);
    Word cell = load_word(goal.data());
    store_word(cells + moves.size(), cell);
    for (std::size_t at = moves.size(); at-- > 0;) store_word(cells + at, cell -= kChanges[codes[at] & 7]);
    return bytes;
}

nb::bytes closest(nb::bytes tiles, Index rows, Index cols, const Ends& targets, nb::handle listener) {
    const Grid grid = to_grid(tiles, rows, cols);
    const Cells cells = to_cell_set(grid, targets).in_row_order();
    return to_bytes(unlocked(listener, [&](Watch& watch) { return closest_open(grid, cells, watch); }));
}

// Each row of `lattices` is one maze, with its own row of `dice`.
void carve_walls(Matrix<std::uint8_t> lattices, const std::vector<Index>& shape, int algorithm,
                 Matrix<const std::uint8_t> dice, nb::handle listener) {
    const auto count = Index(lattices.shape(0)), size = Index(lattices.shape(1));
    Index cells = 1, rooms = 1;
    for (Index side : shape) {
        require(side >= 3 && side % 2 && side <= size / cells, "a side is out of range");
        cells *= side, rooms *= side / 2;
    }
    require(cells == size && (shape.size() == 2 || shape.size() == 3), "the lattices have another shape");
    const auto carving = Carving(algorithm);
    const Index throws = carving == Carving::kBacktracker ? rooms : 8;
    const std::uint8_t* const rolls = data_of(dice, count, throws);
    unlocked(listener, [&](Watch& watch) {
        for (Index at = 0; at < count; ++at)
            carve(lattices.data() + at * size, shape, carving, rolls + at * throws, watch);
    });
}

}  // namespace

void bind_arrays(nb::module_& module) {
    using namespace nb::literals;
    const auto listener = "listener"_a.none();
    module.def("pack", &pack_walls, "walls"_a.noconvert());
    module.def("array_path", &array_path, "walls"_a.noconvert(), "start"_a, "goal"_a, "make"_a, listener);
    module.def("stack_paths", &stack_paths, "world"_a, "walls"_a.noconvert(), "costs"_a.noconvert().none(),
               "ends"_a.noconvert(), "make"_a, listener);
    module.def("small_step_maps", &small_step_maps, "walls"_a.noconvert(), "rows"_a, "starts"_a.noconvert(),
               "out"_a.noconvert());
    module.def("unfold", &unfold);
    module.def("closest_open", &closest, "tiles"_a, "rows"_a, "cols"_a, "targets"_a, listener);
    module.def("carve", &carve_walls, "lattices"_a.noconvert(), "shape"_a, "algorithm"_a, "dice"_a.noconvert(),
               listener);
}

}  // namespace mazewalk
