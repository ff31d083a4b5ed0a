// Breadth-first search of a maze that fits in four AVX2 registers: one step of the whole wave is a few shifts.
#pragma once

#include <optional>

#include "core/cpu.hpp"
#include "core/grid.hpp"

namespace mazewalk {

#ifdef MAZEWALK_AVX2
constexpr Index kWaveSide = 32;

inline bool suits_bit_parallel(Index rows, Index cols) {
    return rows <= kWaveSide && cols <= kWaveSide && rows * cols >= kWaveSide && use_avx2();
}

// The canonical path. `walls` has one byte a cell, in which nonzero is a wall.
std::optional<Path> bit_parallel_path(const std::uint8_t* walls, Index rows, Index cols, Cell start, Cell goal);

// The same, if no loop can be reached from the start, so that it is the only path. Otherwise nothing.
std::optional<Path> only_path(const std::uint8_t* walls, Index rows, Index cols, Cell start, Cell goal);

// The steps to each cell, and infinity where there is no way.
void bit_parallel_map(const std::uint8_t* walls, Index rows, Index cols, Cell start, float* steps);
#endif

}  // namespace mazewalk
