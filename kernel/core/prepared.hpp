// A table that is made from a grid on first use, and then shared by every thread.
//
// There is no lock, since its holder may never come back: after a fork, or while a signal handler searches
// on the same thread. A second thread waits about as long as the making should take, and then makes its own.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>

#include "core/grid.hpp"
#include "core/watch.hpp"

namespace mazewalk {

template <class Table>
class Prepared {
public:
    ~Prepared() { delete table_.load(); }

    const Table* if_made() const { return table_.load(std::memory_order_acquire); }

    const Table& get(const Grid& grid, Watch& watch) {
        if (!if_made() && begun_.exchange(true)) {
            for (Index left = grid.cell_count(); left > 0 && !if_made(); left -= kCellsPerNap) {
                std::this_thread::sleep_for(std::chrono::microseconds(50));
                watch.searched(kCellsPerNap / 64);
            }
        }
        try {
            if (!if_made()) offer(std::make_unique<Table>(grid, watch));
        } catch (...) {
            begun_ = false;  // after a Ctrl-C, the next query has nobody to wait for
            throw;
        }
        return *if_made();
    }

    // The first table to be offered stays.
    void offer(std::unique_ptr<Table> table) {
        const Table* none = nullptr;
        if (table_.compare_exchange_strong(none, table.get())) table.release();
    }

private:
    static constexpr Index kCellsPerNap = 1 << 16;
    std::atomic<const Table*> table_{nullptr};
    std::atomic<bool> begun_{false};
};

}  // namespace mazewalk
