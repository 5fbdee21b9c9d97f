#include "loader/cell_queue.hpp"

#include <utility>

namespace cellbake::loader {

CellQueue::CellQueue(const BakedMap& map) : reader_(map), thread_([this] { run(); }) {}

CellQueue::~CellQueue() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void CellQueue::request(const std::vector<CellKey>& keys) {
    {
        const std::lock_guard lock(mutex_);
        waiting_.clear();
        for (const CellKey key : keys)
            if (!begun_.contains(key))
                waiting_.push_back(key);
    }
    changed_.notify_all();
}

void CellQueue::finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return waiting_.empty() && begun_.size() == done_.size(); });
}

std::vector<CellPtr> CellQueue::take() {
    const std::lock_guard lock(mutex_);
    if (!failures_.empty()) {
        const std::exception_ptr first = failures_.front();
        failures_.pop_front();
        std::rethrow_exception(first);
    }
    for (const CellPtr& cell : done_)
        begun_.erase(cell->key);
    return std::exchange(done_, {});
}

void CellQueue::run() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
        if (stopping_)
            return;
        const CellKey key = waiting_.front();
        waiting_.pop_front();
        begun_.insert(key);
        const bool isLast = waiting_.empty();

        lock.unlock();
        CellPtr cell;
        std::exception_ptr failure;
        try {
            cell = reader_.read(key);
        } catch (...) {
            failure = std::current_exception();
            cell = std::make_shared<LoadedCell>(LoadedCell{key});
        }
        // Atlases are freed only when the queue is empty, since a waiting cell may need one again.
        if (isLast)
            reader_.dropUnusedAtlases();
        lock.lock();

        done_.push_back(std::move(cell));
        if (failure)
            failures_.push_back(failure);
        changed_.notify_all();
    }
}

} // namespace cellbake::loader
