// Word tricks, spelled for every compiler.
#pragma once

#include <cstdint>
#include <cstring>

#ifdef _MSC_VER
#include <intrin.h>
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

inline Word load_word(const void* from) {
    Word word;
    std::memcpy(&word, from, sizeof word);
    return word;
}

inline void store_word(void* to, Word word) { std::memcpy(to, &word, sizeof word); }

}  // namespace mazewalk
