#include "core/world.hpp"

namespace mazewalk {

void World::complete(const std::function<std::vector<Point>()>& find_forms) {
    reversed = std::make_unique<World>();
    find_tariff();
    if (!tariff) forms = find_forms();
    derive_tables();
    const auto is_usual = [](const Step& step, const Place& offset) { return step.offset == offset; };
    is_cube = is_unbroken() &&
              std::equal(steps[0].begin(), steps[0].end(), std::begin(kCubeSteps), std::end(kCubeSteps), is_usual);

    World& back = *reversed;
    back.is_cube = is_cube, back.sheet = sheet, back.unit = unit;
    back.shape = shape, back.wraps = wraps, back.stagger_axis = stagger_axis, back.shifted_parity = shifted_parity;
    back.forms = forms, back.charges_mean = charges_mean, back.link_length = link_length, back.barred = barred;
    for (Index line : {0, 1}) {
        for (std::size_t move = 0; move < steps[0].size(); ++move) {
            Step step = steps[(line + steps[0][move].offset[stagger_axis]) & 1][move];
            for (Index& by : step.offset) by = -by;
            back.steps[line].push_back(step);
        }
    }
    for (const Link& link : links) back.links.push_back({link.to, link.from, link.cost});
    std::stable_sort(back.links.begin(), back.links.end(),
                     [](const Link& one, const Link& other) { return one.from < other.from; });
    back.derive_tables();
    if (sheet) back.sheet->share_left = back.share_left();
    if (tariff) back.tariff = back.sheet;
}

void World::find_tariff() {
    const std::vector<Step>& table = steps[0];
    const bool has_diagonals = table.size() != 4;
    if (!barred.empty() || shape[0] != 1 || (stagger_axis ? table.size() != 6 : has_diagonals && table.size() != 8))
        return;
    const Step& last = table.back();
    const int open_sides = last.needs_all || !has_diagonals ? 2 : last.needs_any != 0;
    Tariff found{table[kUp].length, table[kLeft].length, has_diagonals ? last.length : 0, open_sides, share_left()};
    std::memset(codes_, kNoMove, sizeof codes_);
    for (std::size_t line = 0; line < 2; ++line) {
        for (std::size_t code = 0; code < table.size(); ++code) {
            const Step& step = steps[line][code];
            std::size_t move = 0;
            while (move < 8 && step.offset != Place{0, kRowStep[move], kColStep[move]}) ++move;
            if (move == 8 || (!stagger_axis && move != code) || step.length != found.length(int(move))) return;
            codes_[line][move] = std::uint8_t(code);
        }
    }
    const double diagonal = has_diagonals ? found.diagonal : found.down + found.across;
    forms = {{0, found.down, diagonal - found.down}, {0, diagonal - found.across, found.across}};
    forms.resize(has_diagonals ? 2 : 1);
    if (found.down == found.across) {
        unit = std::exchange(found.down, 1), found.across = 1, found.diagonal /= unit;
        if (std::abs(found.diagonal - std::sqrt(2.0)) < 1e-15) found.diagonal = std::sqrt(2.0);  // but for rounding
    }
    sheet = found;
    if (is_unbroken()) tariff = found;
}

Cell World::predecessor(Cell cell, int move) const {
    const Index lines_crossed = steps[0][std::size_t(move)].offset[std::size_t(stagger_axis)];
    return *landing(place(cell), steps[(line_of(cell) + lines_crossed) & 1][std::size_t(move)].offset, -1);
}

Cells World::cells_of(const Path& path) const {
    Cells cells(path.back.size() + 1, path.goal);
    auto cell = cells.rbegin();
    auto tail = path.link_tails.begin();
    for (const int move : path.back) cell[1] = (move ^ 2) == kLink ? *tail++ : predecessor(*cell, move ^ 2), ++cell;
    return cells;
}

void World::derive_tables() {
    for (int axis = 0; axis < 3; ++axis) laps[axis] = wraps[axis] ? double(shape[axis]) : kInfinity;
    if (stagger_axis) laps[3 - stagger_axis] *= 2;
    for (auto& table : steps) {
        for (Step& step : table) {
            has_one_length &= step.length == steps[0][0].length;
            shortest_step = std::min(shortest_step, step.length);
            step.folded = cell(step.offset);
            for (int axis = 0; axis < 3; ++axis) reach[axis] = std::max(reach[axis], std::abs(step.offset[axis]));
        }
    }
    for (int axis = 0; axis < 3; ++axis) inner[axis] = std::max<Index>(shape[axis] - 2 * reach[axis], 0);
    const Grid grid = blank();
    if (!links.empty()) link_tails.resize(std::size_t(grid.tile_count()));
    for (std::size_t at = 0; at < links.size(); ++at) {
        const auto [from, to, cost] = links[at];
        link_tails[std::size_t(grid.tile_of(from))] |= Word{1} << bit_of(from);
        if (!std::isnan(cost)) has_whole_fees &= std::fmod(cost, unit) == 0, dearest_fee = std::max(dearest_fee, cost);
        has_one_length &= (std::isnan(cost) ? link_length : cost) == steps[0][0].length;
        const double walk = distance(point(from), extent({to, to}));
        if (std::isnan(cost) ? walk > link_length : walk > 0)
            shortcuts.push_back({std::isnan(cost) ? 0 : cost / walk, at});
    }
    std::sort(shortcuts.begin(), shortcuts.end(), [](Shortcut one, Shortcut other) { return one.below < other.below; });
}

std::optional<Cell> World::landing(Place at, const Place& by, int sign) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (Word(at[axis] += sign * by[axis]) < Word(shape[axis])) continue;
        if (!wraps[axis]) return std::nullopt;
        at[axis] = (at[axis] % shape[axis] + shape[axis]) % shape[axis];
    }
    return cell(at);
}

Extent World::extent(Box box) const {
    Extent around{point(box.first), point(box.last), {}};
    if (around.first[0] != around.last[0]) around.first[1] = 0, around.last[1] = double(shape[1] - 1);
    if (stagger_axis && around.first[stagger_axis] != around.last[stagger_axis]) {
        const int along = 3 - stagger_axis;
        around.first[along] = 2 * std::floor(around.first[along] / 2);
        around.last[along] = 2 * std::floor(around.last[along] / 2) + 1;
    }
    for (int axis = 0; axis < 3; ++axis) around.rest[axis] = laps[axis] - around.last[axis] + around.first[axis];
    return around;
}

}  // namespace mazewalk
