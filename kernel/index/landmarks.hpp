// A better estimate for A* (Goldberg and Harrelson, 2005).
//
// A table holds every cell's cost from one landmark, or to it. By the triangle inequality, the difference between two
// cells' entries is a lower bound on the cost between them, and nearly exact if the landmark lies behind one of them.
#pragma once

#include "index/packing.hpp"
#include "tuned/fast_sweeping/search.hpp"

namespace mazewalk {

class Landmarks {
public:
    static Index bytes_for(const Grid& grid);

    // Fills so many bytes. The grid must suit the search over windows, and have an open cell.
    static void make(const Grid& grid, const Tariff& tariff, char* block, Watch& watch);

    Landmarks(const Grid& grid, Span<char> block);

    // Nothing outside the region that the landmarks lie in.
    std::optional<Compass> compass(Cell goal) const;

private:
    const Grid grid_;
    Span<double> step_;                    // one number: the cost that 1 stands for
    Span<std::uint16_t> by_cell_;          // all the tables, side by side
    Span<std::uint16_t> samples_, edges_;  // as a `Compass` has them
};

}  // namespace mazewalk
