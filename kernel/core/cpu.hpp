// Vector code is chosen at run time, so one build serves every processor.
#pragma once

#include <atomic>

// Microsoft's compiler has no vector types. Define this to try its code with another.
#ifdef _MSC_VER
#define MAZEWALK_NO_VECTORS 1
#endif

#if defined(__x86_64__) && !defined(MAZEWALK_NO_VECTORS)
#define MAZEWALK_AVX2 1
#include <immintrin.h>

// The functions between these two may use the named instructions. Include every other header before them.
#define MAZEWALK_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define MAZEWALK_X86_BEGIN(name) \
    MAZEWALK_PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define MAZEWALK_X86_END _Pragma("clang attribute pop")
#else
#define MAZEWALK_X86_BEGIN(name) _Pragma("GCC push_options") MAZEWALK_PRAGMA(GCC target(name))
#define MAZEWALK_X86_END _Pragma("GCC pop_options")
#endif
#else
#define MAZEWALK_X86_BEGIN(name)
#define MAZEWALK_X86_END
#endif

#if defined(__aarch64__) && !defined(MAZEWALK_NO_VECTORS)
#define MAZEWALK_NEON 1
#include <arm_neon.h>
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

// False on an x86 processor without SSE 4.1, which the narrow vectors need.
inline bool runs_vector_code() {
#ifdef MAZEWALK_AVX2
    return __builtin_cpu_supports("sse4.1");
#else
    return true;
#endif
}

#ifdef MAZEWALK_AVX2
template <class Work>
__attribute__((target("avx2"), flatten)) auto with_avx2(Work work) {
    return work();
}
#endif

// Returns `work()`, which is compiled twice, so that the compiler may use AVX2 for its plain loops.
template <class Work>
auto vectorised(Work work) {
#ifdef MAZEWALK_AVX2
    if (use_avx2()) return with_avx2(work);
#endif
    return work();
}

}  // namespace mazewalk
