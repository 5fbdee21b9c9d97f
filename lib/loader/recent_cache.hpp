#pragma once

#include <list>
#include <memory>
#include <mutex>

namespace cellbake::loader {

/// Keeps the few values that were asked for last. Safe to use from any thread.
template <class Value, class Key = std::size_t>
class RecentCache {
public:
    explicit RecentCache(std::size_t capacity) : capacity_(capacity) {}

    /// Two threads that miss at once both call `make`, which is quicker than making one wait.
    template <class Make>
    std::shared_ptr<const Value> get(const Key& key, Make make) {
        std::unique_lock lock(mutex_);
        for (auto entry = entries_.begin(); entry != entries_.end(); ++entry)
            if (entry->first == key) {
                entries_.splice(entries_.begin(), entries_, entry);
                return entry->second;
            }
        lock.unlock();
        auto value = std::make_shared<const Value>(make());
        lock.lock();
        entries_.emplace_front(key, value);
        if (entries_.size() > capacity_)
            entries_.pop_back();
        return value;
    }

private:
    std::size_t capacity_;
    std::mutex mutex_;
    std::list<std::pair<Key, std::shared_ptr<const Value>>> entries_;
};

} // namespace cellbake::loader
