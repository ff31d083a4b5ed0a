#include <numeric>

#include "index/contraction.hpp"
#include "index/hierarchy.hpp"

namespace mazewalk {
namespace {

// For each cell of the grid. Together they keep the time to seconds for 512x512, and the memory under 200 bytes.
constexpr Index kWorkPerCell = 1200, kMovesPerCell = 16;
constexpr double kEdgesPerCell = 1;
constexpr Index kLeastCells = 1 << 12, kMostCells = 1 << 26;  // a smaller grid gets the allowances of this many

std::optional<std::vector<Edge>> edges_between(const Grid& grid, const std::vector<Outlook>& outlooks,
                                               const Cells& corners, double diagonal_cost, Index most, Watch& watch) {
    std::vector<Edge> edges;
    for (std::int32_t from = 0; from < std::int32_t(corners.size()); ++from) {
        const auto join = [&](std::int32_t to, int straights, int diagonals) {
            if (from < to) edges.push_back({straights + diagonals * diagonal_cost, {from, to}, {-1, -1}});
        };
        each_corner_in_sight(&outlooks[std::size_t(grid.flat(corners[std::size_t(from)]))], grid.cols, join);
        if (Index(edges.size()) > most) return std::nullopt;
        watch.searched(64);
    }
    return edges;
}

bool has_loop(const std::vector<Outlook>& outlooks, std::size_t node_count, const std::vector<Edge>& edges) {
    if (std::any_of(outlooks.begin(), outlooks.end(), [](const Outlook& cell) { return cell.diagonals; })) return true;
    std::vector<std::int32_t> leaders(node_count);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&leaders](std::int32_t node) -> std::int32_t& {
        std::int32_t* const all = leaders.data();
        while (all[node] != node) node = all[node] = all[all[node]];
        return all[node];
    };
    for (const Edge& edge : edges) {
        const std::int32_t other = leader_of(edge.ends[1]);
        if (std::exchange(leader_of(edge.ends[0]), other) == other) return true;
    }
    return false;
}

// Following shortcuts down to single edges would be most of a query's time, so the shorter arcs are spelled out.
std::vector<std::uint8_t> spell_out(const std::vector<Hierarchy::Arc>& arcs, const Cells& cells, Index most,
                                    std::vector<Hierarchy::Detail>& details) {
    double longest = 512;
    const auto add_length = [&](double sum, const Hierarchy::Arc& arc) {
        return sum + (arc.length <= longest ? arc.length : 0);
    };
    while (std::accumulate(arcs.begin(), arcs.end(), 0.0, add_length) > double(most)) longest /= 2;
    std::vector<std::uint8_t> moves;
    for (std::size_t at = 0; at < arcs.size(); ++at) {
        if (arcs[at].length > longest) continue;
        Hierarchy::Detail& detail = details[at];
        detail.first_move = std::uint32_t(moves.size());
        if (detail.halves[0] < 0) {
            Stroke(cells[std::size_t(arcs[at].from)], cells[std::size_t(arcs[at].to)]).append_to(moves);
        } else {
            const Hierarchy::Detail &down = details[std::size_t(detail.halves[0])],
                                    &up = details[std::size_t(detail.halves[1])];
            for (std::size_t step = down.steps; step-- > 0;) moves.push_back(moves[down.first_move + step] ^ 2);
            for (std::size_t step = 0; step < up.steps; ++step)
                moves.push_back(std::uint8_t{moves[up.first_move + step]});
        }
        detail.steps = std::uint32_t(moves.size()) - detail.first_move;
    }
    return moves;
}

}  // namespace

std::optional<std::vector<char>> Hierarchy::make(const Grid& grid, double diagonal_cost, Watch& watch) {
    if (std::max(grid.rows, grid.cols) >= kLongestOutlook || grid.cell_count() > kMostCells) return std::nullopt;
    const Index size = std::max(grid.cell_count(), kLeastCells), most_edges = Index(kEdgesPerCell * double(size));
    Cells corners;
    std::vector<Outlook> outlooks = find_corners(grid, corners, watch);
    std::optional<std::vector<Edge>> edges = edges_between(grid, outlooks, corners, diagonal_cost, most_edges, watch);
    if (!edges || (diagonal_cost == 0 && has_loop(outlooks, corners.size(), *edges))) return std::nullopt;
    std::optional<Contraction> done =
        contract(Index(corners.size()), *edges, kWorkPerCell * std::max<Index>(size, 1 << 18), most_edges, watch);
    if (!done) return std::nullopt;

    std::vector<std::int32_t> ranks(corners.size()), arc_of(edges->size()), first_arcs{0};
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) ranks[std::size_t(done->order[rank])] = std::int32_t(rank);
    Cells cells;
    std::vector<Arc> arcs;
    std::vector<Detail> details;
    for (const std::int32_t node : done->order) {
        const std::int32_t rank = ranks[std::size_t(node)];
        cells.push_back(corners[std::size_t(node)]);
        outlooks[std::size_t(grid.flat(cells.back()))].corner = rank;
        for (const std::int32_t number : done->rising[std::size_t(node)]) {
            const Edge& edge = (*edges)[std::size_t(number)];
            const int side = edge.ends[1] == node;
            const auto half = [&](int at) { return edge.halves[at] < 0 ? -1 : arc_of[std::size_t(edge.halves[at])]; };
            arc_of[std::size_t(number)] = std::int32_t(arcs.size());
            arcs.push_back({edge.length, rank, ranks[std::size_t(edge.ends[!side])]});
            details.push_back({{half(side), half(!side)}, 0, 0});
        }
        first_arcs.push_back(std::int32_t(arcs.size()));
    }
    done.reset(), edges.reset();
    const std::vector<std::uint8_t> moves = spell_out(arcs, cells, kMovesPerCell * size, details);

    std::vector<char> block;
    append_array(block, outlooks), append_array(block, cells), append_array(block, first_arcs);
    append_array(block, arcs), append_array(block, details), append_array(block, moves);
    return block;
}

}  // namespace mazewalk
