#include "loader/cell_queue.hpp"

#include <chrono>
#include <utility>

namespace cellbake::loader {
namespace {

/// Without a thread, `take` begins no further read after this long.
constexpr std::chrono::milliseconds shareOfFrame{3};

} // namespace

CellQueue::CellQueue(const BakedMap& map) : reader_(map) {
    if constexpr (hasThread)
        thread_ = std::thread([this] { run(); });
}

CellQueue::~CellQueue() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    if constexpr (hasThread)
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
    while (!hasThread && !waiting_.empty())
        readNext(lock);
    changed_.wait(lock, [&] { return waiting_.empty() && begun_.size() == done_.size(); });
}

std::vector<CellPtr> CellQueue::take() {
    std::unique_lock lock(mutex_);
    if constexpr (!hasThread)
        for (const auto end = std::chrono::steady_clock::now() + shareOfFrame;
             !waiting_.empty() && std::chrono::steady_clock::now() < end;)
            readNext(lock);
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
        readNext(lock);
    }
}

void CellQueue::readNext(std::unique_lock<std::mutex>& lock) {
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

} // namespace cellbake::loader
