// Dijkstra's algorithm on a padded copy of the costs, in a cube with diagonal moves and no wrapping, bars or links.
//
// It prepares the whole grid, but takes a fraction of the general search's time a cell. A path is searched from both
// ends, as in search/bidirectional.hpp, with an estimate that falls evenly along the line between them.
#pragma once

#include <optional>

#include "core/buckets.hpp"
#include "core/watch.hpp"
#include "core/world.hpp"

namespace mazewalk {

class DenseDijkstra {
public:
    static bool suits(const Grid& grid, const World& world);

    DenseDijkstra(const Grid& grid, const World& world, Watch& watch);

    // False if a sum might overflow, or swallow a move. The path is read back from the totals, so each must grow.
    bool usable() const { return usable_; }

    // Not in a reversed world.
    std::optional<Path> path(Cell start, Cell goal);

    // In a reversed world, `moves` takes the move into each cell.
    void map(const Cells& starts, double* totals, std::uint8_t* moves = nullptr);

private:
    struct Spot {
        double total, rate;  // `rate` is the cost, or half of it for the mean. A wall has minus infinity and infinity
    };
    struct Entry {
        double total;
        std::int32_t at;
        std::int32_t slope;  // the estimate, in units of `slope_unit_`
    };
    struct Meeting {
        const Spot* others;  // of the search from the other end
        double total = kInfinity;
        Index at = 0;
    };
    static constexpr std::size_t kBatch = 32;
    static constexpr int kLines = 9;
    struct Memory {
        Zeroed<Spot> spots;
        Buckets<Entry> queue;
        std::size_t bytes() const { return spots.bytes() + queue.bytes(); }
        void tidy() { queue.tidy(); }
    };

    Index index(const Place& at) const { return (at[0] + 1) * layer_stride_ + (at[1] + 1) * row_stride_ + at[2] + 1; }
    double aim(Cell start, Cell goal);
    void begin(const Cells& starts);
    double lowest_key() { return memory_->queue.advance() ? memory_->queue.floor() : kInfinity; }
    Index take_lowest(Meeting* meeting);
    template <class Visit>
    void walk_back(Place at, Visit visit) const;
    template <bool kPaysOnLeaving>
    void expand(const Entry* entries, std::size_t count, Meeting* meeting);
    bool may_pass(Index at, const Step& step) const;

    const Grid grid_;
    const World& world_;
    Watch& watch_;
    const bool pays_on_leaving_;
    const Index row_stride_, layer_stride_;
    Lease<Memory> memory_;
    std::vector<std::uint8_t> moves_;  // padded too. Empty unless they are wanted
    bool usable_ = false, has_walls_ = false;
    double usual_cost_ = 0, width_ = 0, slope_unit_ = 0;

    // The neighbours lie in 9 lines of three, each with a length and a move. One that is no move is infinitely far.
    Index lines_[9];
    double lengths_[27];
    std::uint8_t move_of_[27];
    Index offsets_[26];  // by move
    std::int32_t slopes_[26] = {};
};

}  // namespace mazewalk
