#include "core/workers.hpp"

#include "core/os.hpp"

#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace cellbake {

Workers::Workers(int jobs) : idleCores_((jobs > 0 ? jobs : os::availableCores()) - 1) {}

bool Workers::takeCore() {
    int idle = idleCores_.load(std::memory_order_relaxed);
    return idle > 0 && idleCores_.compare_exchange_strong(idle, idle - 1);
}

void Workers::forEach(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    std::size_t failedIndex = count;

    const auto step = [&] {
        const std::size_t index = next++;
        if (index >= count)
            return false;
        try {
            work(index);
        } catch (...) {
            next = count;
            const std::lock_guard lock(failureMutex);
            if (index < failedIndex) {
                failedIndex = index;
                failure = std::current_exception();
            }
        }
        return true;
    };

    // A thread that finds no more work gives its core to other loops. The last one to finish does not, since
    // the caller goes on with that core.
    std::atomic<int> running = 1;
    const auto leave = [&] {
        if (--running > 0)
            ++idleCores_;
    };
    std::vector<std::thread> helpers;
    do {
        while (next + helpers.size() + 1 < count && takeCore()) {
            ++running;
            try {
                helpers.emplace_back([&] {
                    while (step()) {
                    }
                    leave();
                });
            } catch (const std::system_error&) {
                --running; // The system has no more threads, so this core stays unused.
            }
        }
    } while (step());
    leave();
    for (std::thread& helper : helpers)
        helper.join();
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace cellbake
