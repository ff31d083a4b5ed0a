// The sweeps in vectors of 16 bytes, for SSE and NEON.
#include <cmath>

#include "core/cpu.hpp"
#include "tuned/fast_sweeping/window.hpp"

#ifdef MAZEWALK_AVX2
#define MAZEWALK_MM(name) _mm_##name
#endif
MAZEWALK_X86_BEGIN("sse4.1")
namespace mazewalk {
namespace {
constexpr int kVectorBytes = 16;
#include "tuned/fast_sweeping/sweeps.hpp"
}  // namespace
}  // namespace mazewalk
MAZEWALK_X86_END

mazewalk::WindowCode mazewalk::narrow_window_code(const Tariff& tariff) { return code_for(tariff); }
