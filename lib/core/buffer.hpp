#pragma once

#include "core/os.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace cellbake {

template <class T>
struct UninitialisedAllocator : std::allocator<T> {
    template <class U>
    struct rebind {
        using other = UninitialisedAllocator<U>;
    };

    T* allocate(std::size_t count) {
        T* block = std::allocator<T>::allocate(count);
        if (count * sizeof(T) >= 4 << 20)
            os::preferLargePages(block, count * sizeof(T));
        return block;
    }

    template <class U>
    void construct(U* place) noexcept {
        ::new (static_cast<void*>(place)) U;
    }
};

/// A vector that `resize` does not clear, so memory that is never filled is never touched.
template <class T>
using Buffer = std::vector<T, UninitialisedAllocator<T>>;

} // namespace cellbake
