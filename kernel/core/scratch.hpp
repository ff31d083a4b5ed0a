// Working memory that a thread keeps between queries, so that a short search on a large grid
// neither allocates nor clears anything of the grid's size.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "core/grid.hpp"

namespace mazewalk {

constexpr std::size_t kMostBytesKept = std::size_t{160} << 20;

// Before the memory is first touched.
inline void ask_for_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::uintptr_t page = 4096;
    if (bytes < (std::size_t{4} << 20)) return;
    const auto first = (reinterpret_cast<std::uintptr_t>(data) + page) & ~(page - 1);
    madvise(reinterpret_cast<void*>(first), bytes - page, MADV_HUGEPAGE);
#endif
}

// An array that starts as zeros. The system supplies its pages only as they are touched.
template <class T>
class Zeroed {
public:
    // Growing drops the contents.
    void fit(Index count) {
        if (count <= count_) return;
        constexpr std::uintptr_t kCacheLine = 64;
        block_.reset();
        count_ = 0;
        block_.reset(static_cast<char*>(std::calloc(static_cast<std::size_t>(count) * sizeof(T) + kCacheLine, 1)));
        if (!block_) throw std::bad_alloc();
        data_ = reinterpret_cast<T*>(block_.get() + kCacheLine -
                                     reinterpret_cast<std::uintptr_t>(block_.get()) % kCacheLine);
        count_ = count;
        ask_for_huge_pages(data_, bytes());
    }
    T* data() const { return data_; }
    T& operator[](Index at) const { return data_[at]; }
    std::size_t bytes() const { return static_cast<std::size_t>(count_) * sizeof(T); }

private:
    struct Free {
        void operator()(char* block) const { std::free(block); }
    };
    std::unique_ptr<char, Free> block_;
    T* data_ = nullptr;
    Index count_ = 0;
};

// Borrows one of this thread's two `Memory`, which has `bytes()` and `tidy()`. It is taken out of its slot
// meanwhile, because a second search may run on the same thread: from the other end, or in a signal handler.
template <class Memory>
class Lease {
public:
    Lease() : memory_(std::exchange(slots()[0], std::move(slots()[1]))) {
        if (!memory_) memory_ = std::make_unique<Memory>();
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() {
        // A search that was stopped leaves its memory in no known state.
        if (std::uncaught_exceptions() > 0 || memory_->bytes() > kMostBytesKept) return;
        memory_->tidy();
        slots()[1] = std::exchange(slots()[0], std::move(memory_));
    }
    Memory* operator->() const { return memory_.get(); }
    Memory& operator*() const { return *memory_; }

private:
    static std::unique_ptr<Memory>* slots() {
        static thread_local std::unique_ptr<Memory> kept[2];
        return kept;
    }
    std::unique_ptr<Memory> memory_;
};

// A `Block` of state for each tile that a search touches, and none for the others.
template <class Block>
class TileBlocks {
public:
    void fit(Index tile_count) { table_.fit(tile_count); }
    Block* find(Index tile) const { return table_[tile]; }

    // The block holds whatever the last search left in it.
    Block* add(Index tile) {
        if (used_.size() == blocks_.size()) grow();
        table_[tile] = blocks_[used_.size()];
        used_.push_back(tile);
        return table_[tile];
    }
    std::size_t bytes() const { return table_.bytes() + blocks_.size() * (sizeof(Block) + sizeof(Block*)); }
    void tidy() {
        for (Index tile : used_) table_[tile] = nullptr;
        used_.clear();
    }

private:
    // By a quarter, so that a large search gets huge pages.
    void grow() {
        const std::size_t count = std::max<std::size_t>(256, blocks_.size() / 4);
        std::unique_ptr<Block[]> chunk(new Block[count]);
        ask_for_huge_pages(chunk.get(), count * sizeof(Block));
        chunks_.push_back(std::move(chunk));
        for (std::size_t at = 0; at < count; ++at) blocks_.push_back(&chunks_.back()[at]);
    }
    Zeroed<Block*> table_;
    std::vector<Block*> blocks_;
    std::vector<std::unique_ptr<Block[]>> chunks_;
    std::vector<Index> used_;
};

// A first-in, first-out queue for loops without branches: write at `tail`, then advance it by 0 or 1.
template <class T>
class WorkList {
public:
    T* head = nullptr;
    T* tail = nullptr;

    Index size() const { return tail - head; }
    bool empty() const { return head == tail; }
    void clear() { head = tail = items_.data(); }
    std::size_t bytes() const { return items_.size() * sizeof(T); }
    void make_room(Index count) {
        if (items_.data() + items_.size() - tail < count) compact(count);
    }
    void push(T item) {
        make_room(1);
        *tail++ = item;
    }

private:
    void compact(Index room) {
        const Index live = size();
        if (head != items_.data()) std::copy(head, tail, items_.data());
        items_.resize(std::max(items_.size(), static_cast<std::size_t>(2 * (live + room))));
        head = items_.data();
        tail = head + live;
    }
    std::vector<T> items_;
};

}  // namespace mazewalk
