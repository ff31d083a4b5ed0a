#include "tuned/fast_sweeping/guide.hpp"

#include "core/cpu.hpp"

namespace mazewalk {
namespace {

MAZEWALK_INLINE std::uint16_t excess(std::uint16_t entry, std::uint16_t at_goal) {
    return std::uint16_t(std::max(entry, at_goal) - at_goal);
}

}  // namespace

Compass::Choice Compass::choose(Index window) const {
    // A bound has its table's number in its lowest bits, so that a plain maximum finds both.
    std::uint16_t best[kTablesAtOnce] = {};
    vectorised([&, entries = samples + window * tables] {
        for (int first = 0; first < tables; first += kTablesAtOnce) {
            MAZEWALK_KEEP_LOOP
            for (std::uint16_t at = 0; at < kTablesAtOnce; ++at) {
                const auto score =
                    std::uint16_t((excess(entries[first + at], at_goal[first + at]) & 0xffc0) | (first + at));
                best[at] = std::max(best[at], score);
            }
        }
    });
    Choice choice;
    for (int group = 0; group < kChosen; ++group) {
        for (int at = group; at < kTablesAtOnce; at += kChosen) best[group] = std::max(best[group], best[at]);
        choice[std::size_t(group)] = best[group] & 63;
        prefetch(edges + 32 * (window * tables + (best[group] & 63)));
    }
    return choice;
}

void Compass::read(Index window, Choice choice, std::uint16_t* bounds) const {
    vectorised([&] {
        std::uint16_t highest[32] = {};
        for (const std::uint8_t table : choice) {
            const std::uint16_t *const entries = edges + 32 * (window * tables + table), least = at_goal[table];
            MAZEWALK_KEEP_LOOP
            for (int at = 0; at < 32; ++at) highest[at] = std::max(highest[at], excess(entries[at], least));
        }
        std::copy_n(highest, 32, bounds);
    });
}

}  // namespace mazewalk
