// A priority queue for keys that only grow, without the logarithm of a heap.
//
// Keys fall into buckets of equal width, and a bucket is served first in, first out. So a cell may be
// taken slightly too early; the searches take it again when its cost improves, and stay exact by
// running until `floor()` passes their best answer. Keys beyond the last bucket wait in a heap.
//
// Where many costs differ by less than a bucket's width, cells would be taken again and again. The queue
// then serves each bucket in order of `Entry::total`, which takes every cell once.
#pragma once

#include <functional>
#include <queue>
#include <utility>

#include "core/scratch.hpp"

namespace mazewalk {

template <class Entry>
class Buckets {
public:
    Buckets() : buckets_(kCount) {}

    // If set, it stands in for `Entry::total`.
    std::function<double(const Entry&)> order;

    // No move adds less than `least_move` to a total.
    void begin(double first_key, double width, double least_move) {
        base_ = first_key;
        width_ = std::max(width, 1e-300);
        per_width_ = 1 / width_;
        least_move_ = least_move;
        current_ = 0;
        credit_ = kFirstCredit;
    }

    // The search reports each cell that it expands, and whether it has expanded that cell before.
    void expanded(Index fresh, Index again) { credit_ += fresh - kFreshPerRepeat * again; }
    void expanded(bool again) { credit_ += again ? -kFreshPerRepeat : 1; }

    // Leaving an entry out takes no branch.
    MAZEWALK_INLINE void push(double key, Entry entry, bool is_wanted = true) {
        const double place = (key - base_) * per_width_;
        if (!(place < kCount)) return is_wanted ? push_far(key, entry) : void();
        const std::size_t at = place > double(current_) ? static_cast<std::size_t>(place) : current_;
        auto& bucket = buckets_[at];
        if (bucket.last == bucket.limit) grow(at);
        *bucket.last = entry;
        bucket.last += is_wanted;
    }

    // Moves to the lowest bucket that has entries, if there is one.
    bool advance() {
        for (std::size_t word = current_ / 64; word < kCount / 64; ++word) {
            if (!occupied_[word]) continue;
            current_ = word * 64 + static_cast<std::size_t>(lowest_bit(occupied_[word]));
            return true;
        }
        if (far_.empty()) return false;
        base_ = far_.top().key;
        current_ = 0;
        while (!far_.empty() && (far_.top().key - base_) * per_width_ < kCount) {
            push(far_.top().key, far_.top().entry);
            far_.pop();
        }
        return true;
    }

    // No key in the queue is lower.
    double floor() const { return base_ + double(current_) * width_; }

    // Empties the current bucket, with whatever `take` adds to it.
    template <class Take>
    void drain(Take take) {
        drain_in_runs(1, [&](const Entry* entry, std::size_t) MAZEWALK_INLINE_LAMBDA { take(Entry(*entry)); });
    }

    // The same, but the newest entry first.
    template <class Take>
    void drain_as_stack(Take take) {
        for (auto& bucket = buckets_[current_]; bucket.size() > 0;) take(Entry(*--bucket.last));
        close(current_);
    }

    // As `drain`, by calls of `take(entries, count)`. It must have read them before it pushes any.
    template <class Take>
    MAZEWALK_INLINE void drain_in_runs(std::size_t most, Take take) {
        auto& bucket = buckets_[current_];
        for (std::size_t at = 0, wave_end = 0, count;; at += count) {
            if (credit_ < 0 && at >= wave_end) wave_end = next_wave(bucket, std::exchange(at, 0));
            if (at == bucket.size()) break;
            // Where moves are free, a whole map may pass through one bucket.
            if (at > kLongRun && 2 * at > bucket.size() && wave_end == 0) {
                bucket.last = std::copy(&bucket[std::exchange(at, 0)], bucket.last, &bucket[0]);
            }
            count = most == 1 ? 1 : std::min(most, (wave_end > at ? wave_end : bucket.size()) - at);
            take(&bucket[at], count);
        }
        close(current_);
    }

    std::size_t bytes() const {
        std::size_t total = far_.size() * sizeof(Far);
        for (const auto& bucket : spare_) total += bucket.capacity() * sizeof(Entry);
        return total;
    }
    void tidy() {
        far_ = {};
        while (advance()) close(current_);
    }

private:
    static constexpr std::size_t kCount = 4096, kLongRun = 1 << 13;
    // Order has a price, so it is kept only once repeats are common. Short searches never need it.
    static constexpr Index kFreshPerRepeat = 4, kFirstCredit = 1 << 14;
    // Not a vector, whose push_back passes the entry through memory.
    struct Bucket {
        std::unique_ptr<Entry[]> entries;
        Entry *last = nullptr, *limit = nullptr;
        Entry& operator[](std::size_t at) const { return entries[at]; }
        std::size_t size() const { return std::size_t(last - entries.get()); }
        std::size_t capacity() const { return std::size_t(limit - entries.get()); }
    };
    struct Far {
        double key;
        Entry entry;
        bool operator<(const Far& other) const { return key > other.key; }
    };

    // Drops the entries that were taken, and leaves in the bucket only those within one move of the lowest total.
    // None of those can improve another, so their order does not matter. The rest wait in `later_`.
    MAZEWALK_NO_INLINE std::size_t next_wave(Bucket& bucket, std::size_t taken) {
        const auto total_of = [this](const Entry& entry) { return order ? order(entry) : double(entry.total); };
        credit_ = -kNoLimit;  // for the rest of this search
        double lowest = later_.empty() ? kInfinity : later_.top().key;
        for (std::size_t at = taken; at < bucket.size(); ++at) lowest = std::min(lowest, total_of(bucket[at]));
        const double highest = lowest + least_move_;
        std::size_t kept = 0;
        for (std::size_t at = taken; at < bucket.size(); ++at) {
            const Entry entry = bucket[at];
            if (const double total = total_of(entry); total <= highest) {
                bucket[kept++] = entry;
            } else {
                later_.push({total, entry});
            }
        }
        bucket.last = &bucket[0] + kept;
        for (; !later_.empty() && later_.top().key <= highest; later_.pop()) push(base_, later_.top().entry);
        return bucket.size();
    }

    MAZEWALK_NO_INLINE void push_far(double key, Entry entry) { far_.push({key, entry}); }

    // Emptied buckets are used again while they are still in the cache.
    MAZEWALK_NO_INLINE void grow(std::size_t at) {
        Bucket& bucket = buckets_[at];
        occupied_[at / 64] |= Word{1} << (at % 64);
        if (!bucket.entries && !spare_.empty()) {
            bucket = std::move(spare_.back());
            return spare_.pop_back();
        }
        const std::size_t size = bucket.size(), capacity = std::max<std::size_t>(2 * size, 8);
        std::unique_ptr<Entry[]> entries(new Entry[capacity]);
        bucket.last = std::copy_n(bucket.entries.get(), size, entries.get());
        bucket.limit = entries.get() + capacity;
        bucket.entries = std::move(entries);
    }
    void close(std::size_t at) {
        occupied_[at / 64] &= ~(Word{1} << (at % 64));
        buckets_[at].last = buckets_[at].entries.get();
        spare_.push_back(std::exchange(buckets_[at], {}));
    }

    std::vector<Bucket> buckets_, spare_;
    Word occupied_[kCount / 64] = {};
    std::priority_queue<Far> far_, later_;
    double base_ = 0, width_ = 1, per_width_ = 1, least_move_ = 1;
    std::size_t current_ = 0;
    Index credit_ = 0;
};

// All that an A* search keeps between queries.
template <class Block, class Entry>
struct BestFirstMemory {
    TileBlocks<Block> blocks;
    Buckets<Entry> queue;
    std::size_t bytes() const { return blocks.bytes() + queue.bytes(); }
    void tidy() {
        blocks.tidy();
        queue.tidy();
    }
};

}  // namespace mazewalk
