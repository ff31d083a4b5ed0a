// The sweeps in vectors of 32 bytes, for AVX2.
#include <cmath>

#include "core/cpu.hpp"
#include "tuned/fast_sweeping/window.hpp"

#ifdef MAZEWALK_AVX2
#define MAZEWALK_MM(name) _mm256_##name
MAZEWALK_X86_BEGIN("avx2")
namespace mazewalk {
namespace {
constexpr int kVectorBytes = 32;
#include "tuned/fast_sweeping/sweeps.hpp"
}  // namespace
}  // namespace mazewalk
MAZEWALK_X86_END

mazewalk::WindowCode mazewalk::wide_window_code(const Tariff& tariff) { return code_for(tariff); }
#endif
