// Decides which index a grid gets, and answers queries from it.
#pragma once

#include "../plan.hpp"
#include "index/hierarchy.hpp"
#include "index/landmarks.hpp"

namespace mazewalk {

enum class IndexKind { kNone, kHierarchy, kLandmarks };

class PathIndex {
public:
    // The block is a hierarchy, or is still to be filled by `Landmarks::make`.
    struct Choice {
        IndexKind kind;
        std::vector<char> block;
    };
    static Choice choose(const Grid& grid, const Tariff& tariff, Watch& watch);

    // The block must have been made for the same grid and tariff, and outlive this.
    PathIndex(const Grid& grid, const Tariff& tariff, IndexKind kind, Span<char> block);

    std::optional<Path> path(Cell start, Cell goal, Watch& watch) const;

    // Whether it clearly saves work, by a sample of queries. The solver has the same grid.
    bool pays(Solver& solver, Watch& watch) const;

private:
    const Grid grid_;
    const Tariff tariff_;
    std::optional<Hierarchy> hierarchy_;
    std::optional<Landmarks> landmarks_;
};

}  // namespace mazewalk
