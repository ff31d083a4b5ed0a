// Bit operations, written for every compiler.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#ifdef _MSC_VER
#include <intrin.h>
#define MAZEWALK_INLINE __forceinline
#define MAZEWALK_INLINE_LAMBDA
#define MAZEWALK_UNROLL
#define MAZEWALK_KEEP_LOOP
#define MAZEWALK_NO_INLINE __declspec(noinline)
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)  // which would take minutes to compile
#define MAZEWALK_INLINE inline
#define MAZEWALK_INLINE_LAMBDA
#define MAZEWALK_UNROLL
#define MAZEWALK_KEEP_LOOP
#define MAZEWALK_NO_INLINE
#else
#define MAZEWALK_INLINE inline __attribute__((always_inline))
#define MAZEWALK_INLINE_LAMBDA __attribute__((always_inline))
#define MAZEWALK_UNROLL _Pragma("GCC unroll 9")
#define MAZEWALK_KEEP_LOOP _Pragma("GCC unroll 1")  // unrolled first, a short loop is not vectorised
#define MAZEWALK_NO_INLINE __attribute__((noinline))
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "Tiles are little-endian. The Python engine serves other machines."
#endif

namespace mazewalk {

using Word = std::uint64_t;
using Index = std::int64_t;

// `word` must not be 0.
inline int lowest_bit(Word word) {
#ifdef _MSC_VER
    unsigned long at;
    _BitScanForward64(&at, word);
    return static_cast<int>(at);
#else
    return __builtin_ctzll(word);
#endif
}

// `word` must not be 0.
inline int highest_bit(Word word) {
#ifdef _MSC_VER
    unsigned long at;
    _BitScanReverse64(&at, word);
    return static_cast<int>(at);
#else
    return 63 - __builtin_clzll(word);
#endif
}

inline int count_bits(Word word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return static_cast<int>((word * 0x0101010101010101) >> 56);
}

// Byte i of entry n is bit i of n.
inline constexpr auto kBitsAsBytes = [] {
    std::array<Word, 256> table{};
    for (std::size_t byte = 0; byte < 256; ++byte) {
        for (int bit = 0; bit < 8; ++bit) table[byte] |= Word{byte >> bit & 1} << 8 * bit;
    }
    return table;
}();

inline void prefetch([[maybe_unused]] const void* address) {
#ifndef _MSC_VER
    __builtin_prefetch(address);
    asm volatile("");  // or GCC drops a loop or a function that does nothing else
#endif
}

inline Word load_word(const void* from) {
    Word word;
    std::memcpy(&word, from, sizeof word);
    return word;
}

inline void store_word(void* to, Word word) { std::memcpy(to, &word, sizeof word); }

}  // namespace mazewalk
