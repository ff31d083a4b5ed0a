// How the cells of any grid are joined: a table of steps, with wrapping, bars and links. It knows no walls.
//
// A volume is folded into a flat grid, with its layers one below another, so a `Cell` names any cell of any world.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>

#include "core/grid.hpp"

namespace mazewalk {

using Place = std::array<Index, 3>;   // layer, row and column
using Point = std::array<double, 3>;  // the same, but along a hex grid's lines it counts half cells

constexpr int kMostWorldSteps = 250;  // a move's code is a byte

constexpr Place kCubeSteps[] = {{0, -1, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}};

struct Step {
    Place offset;
    double length;
    std::uint32_t needs_all, needs_any;  // a bit for each earlier step whose landing must be open
    std::uint32_t bars;                  // a bit for each set of barred cells that it may not leave
    Cell folded{};                       // the offset in the folded grid
};

struct Link {
    Cell from, to;
    double cost;  // NaN if it costs what a straight move does
};

struct Extent {
    Point first, last;
    Point rest;  // of the way round, from the last to the first
};

struct World {
    Place shape;
    int axes;  // of a cell, as Python names it: 2, or 3 with layers
    std::array<bool, 3> wraps;
    int stagger_axis, shifted_parity;        // of a hex grid's lines; the axis is 0 in any other
    std::array<std::vector<Step>, 2> steps;  // from an even line and from an odd one
    bool charges_mean;
    double link_length;
    std::vector<Link> links;                // in row order of `from`
    std::vector<std::vector<Word>> barred;  // tiles

    // What `complete` works out.
    struct Shortcut {
        double below;  // it beats walking only where a cell costs more than this
        std::size_t link;
    };
    std::vector<Point> forms;         // no step is shorter than any form's product with its gaps
    std::vector<Shortcut> shortcuts;  // in order of `below`
    std::vector<Word> link_tails;     // tiles
    bool has_one_length = true;       // every step and link
    bool has_whole_fees = true;       // in units
    double shortest_step = kInfinity, dearest_fee = 0;
    Place reach{};  // the longest step along each axis
    Place inner{};  // how many lines are further than that from both edges
    Point laps{};   // the way round a joined axis, as a point; infinite for the others

    bool is_cube = false;  // whether the steps are `kCubeSteps`, with nothing else to obey
    // On a flat grid without bars, the steps that cross no edge. Their lengths are in units. A hexagon's are the
    // straight moves and two of the diagonals.
    std::optional<Tariff> sheet;
    std::optional<Tariff> tariff;  // the same, if it says all: on rectangles, with no wrapping or links
    double unit = 1;               // the side of a cell, if the cells are squares

    std::unique_ptr<World> reversed;  // with every move turned round, under the same code. Null if this is that one

    // A flat grid's forms follow from its tariff. Any other's come from `find_forms`.
    void complete(const std::function<std::vector<Point>()>& find_forms);
    bool is_backwards() const { return !reversed; }
    double share_left() const { return charges_mean ? 0.5 : is_backwards(); }  // as in `Tariff`

    // Whether a step is the same from every cell, and nothing else joins or parts two cells.
    bool is_unbroken() const {
        return wraps == std::array<bool, 3>{} && !stagger_axis && links.empty() && barred.empty();
    }

    Grid blank() const { return Grid::blank(shape[0] * shape[1], shape[2]); }
    MAZEWALK_INLINE Place place(Cell cell) const {
        if (shape[0] == 1) return {0, cell.row, cell.col};
        const auto row = std::uint32_t(cell.row), rows = std::uint32_t(shape[1]);
        return {row / rows, row % rows, cell.col};
    }
    Cell cell(const Place& at) const { return {std::int32_t(at[0] * shape[1] + at[1]), std::int32_t(at[2])}; }
    Index line_of(Cell at) const { return (stagger_axis == 1 ? at.row : at.col) & 1; }

    // Where an offset leads, with a sign of 1, or where it comes from, with -1. Nothing beyond an edge that is not
    // joined.
    std::optional<Cell> landing(Place at, const Place& by, int sign) const;

    MAZEWALK_INLINE Point point(Cell of) const {
        Place at = place(of);
        if (stagger_axis) at[3 - stagger_axis] = 2 * at[3 - stagger_axis] + (line_of(of) == shifted_parity);
        return {double(at[0]), double(at[1]), double(at[2])};
    }

    // The code of a `Move` on the sheet; or kNoMove for kNoMove. Not in a reversed world.
    std::uint8_t code_of(Cell from, int move) const { return codes_[line_of(from)][move & 15]; }

    // Where the step with this code comes from.
    Cell predecessor(Cell cell, int move) const;

    // From the start to the goal.
    Cells cells_of(const Path& path) const;

    // Calls `visit(to, length, fee)`. A link has a length to be charged for, or a cost of its own.
    template <class Visit>
    void each_link(Cell tail, Visit visit) const {
        const auto is_before = [](const Link& link, Cell other) { return link.from < other; };
        auto link = std::lower_bound(links.begin(), links.end(), tail, is_before);
        for (; link != links.end() && link->from == tail; ++link) {
            const bool has_cost = !std::isnan(link->cost);
            visit(link->to, has_cost ? 0 : link_length, has_cost ? link->cost : 0);
        }
    }

    // Holds every cell of the folded box.
    Extent extent(Box box) const;

    // A length that no walk from the point into the extent is shorter than, if it takes no link.
    MAZEWALK_INLINE double distance(const Point& from, const Extent& to) const {
        const auto gap_along = [&](int axis) MAZEWALK_INLINE_LAMBDA {
            const double direct = std::max(std::max(to.first[axis] - from[axis], from[axis] - to.last[axis]), 0.0);
            return std::min(direct, to.rest[axis] - direct);
        };
        const double layers = shape[0] == 1 ? 0 : gap_along(0), rows = gap_along(1), cols = gap_along(2);
        double longest = 0;
        for (const Point& form : forms) longest = std::max(longest, form[0] * layers + form[1] * rows + form[2] * cols);
        return longest;
    }

private:
    void derive_tables();
    void find_tariff();

    std::uint8_t codes_[2][16];
};

}  // namespace mazewalk
