// Reads cells on a thread of its own. This is the loader's only thread, and it touches no World.
// In WebAssembly there is no thread, and each `take` reads for a few milliseconds.
#pragma once

#include "loader/cell_reader.hpp"

#include <condition_variable>
#include <deque>
#include <exception>
#include <thread>

namespace cellbake::loader {

class CellQueue {
public:
    // A page has threads only if its server sends special headers.
#ifdef __EMSCRIPTEN__
    static constexpr bool hasThread = false;
#else
    static constexpr bool hasThread = true;
#endif

    explicit CellQueue(const BakedMap& map);
    ~CellQueue();

    /// Replaces the waiting cells by `keys`, which are read in order. A read that has begun is not repeated.
    void request(const std::vector<CellKey>& keys);

    /// Blocks until nothing waits or is being read.
    void finish();

    /// The cells read since the last call. If a read has failed, this throws its exception and gives no
    /// cells; each failure takes one call. The failed cell comes later with the others, and is empty.
    std::vector<CellPtr> take();

private:
    void run();
    void readNext(std::unique_lock<std::mutex>& lock);

    CellReader reader_;
    std::mutex mutex_; ///< Guards all below. Never held during a read.
    std::condition_variable changed_;
    std::deque<CellKey> waiting_;
    std::set<CellKey> begun_; ///< Being read, or in `done_`.
    std::vector<CellPtr> done_;
    std::deque<std::exception_ptr> failures_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace cellbake::loader
