// Vector code is chosen at run time, so one build serves every processor.
#pragma once

#include <atomic>

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#define MAZEWALK_AVX2 1
#include <immintrin.h>
#endif

namespace mazewalk {

// The tests set this to reach the portable code on a processor that has AVX2.
inline std::atomic<bool> portable_only{false};

inline bool use_avx2() {
#ifdef MAZEWALK_AVX2
    return !portable_only.load(std::memory_order_relaxed) && __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

}  // namespace mazewalk
