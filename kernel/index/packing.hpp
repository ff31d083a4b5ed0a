// An index is one block of bytes, which Python owns and pickles. It holds arrays end to end, each after its length.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/bits.hpp"

namespace mazewalk {

template <class T>
struct Span {
    const T* first = nullptr;
    Index count = 0;

    const T& operator[](Index at) const { return first[at]; }
    const T* begin() const { return first; }
    const T* end() const { return first + count; }
};

// Of an array with its length, in whole words.
template <class T>
Index packed_bytes(Index count) {
    return 8 + (count * Index{sizeof(T)} + 7) / 8 * 8;
}

// Returns where the array's items go, and moves `out` past them.
template <class T>
T* reserve_array(char*& out, Index count) {
    char* const first = std::exchange(out, out + packed_bytes<T>(count));
    store_word(out - 8, 0), store_word(first, Word(count));
    return reinterpret_cast<T*>(first + 8);
}

template <class T>
void append_array(std::vector<char>& block, const std::vector<T>& items) {
    const Word count = items.size();
    const auto append = [&block](const void* first, std::size_t size) {
        block.insert(block.end(), static_cast<const char*>(first), static_cast<const char*>(first) + size);
    };
    append(&count, sizeof count), append(items.data(), items.size() * sizeof(T));
    block.resize((block.size() + 7) / 8 * 8);
}

// Takes the next array off the front of the block.
template <class T>
Span<T> next_array(Span<char>& block) {
    const Word count = block.count >= 8 ? load_word(block.first) : ~Word{0};
    if (count > Word(block.count) || packed_bytes<T>(Index(count)) > block.count) {
        throw std::invalid_argument("the index is cut short");
    }
    const Span<T> array{reinterpret_cast<const T*>(block.first + 8), Index(count)};
    block = {block.first + packed_bytes<T>(array.count), block.count - packed_bytes<T>(array.count)};
    return array;
}

}  // namespace mazewalk
