#pragma once

#include <map>

namespace cellbake::diff {

/// Calls `visit(key, old, now)` for each key of either map, in order. A value that is missing is null.
template <class Key, class Item, class Visit>
void forEachPair(const std::map<Key, Item>& before, const std::map<Key, Item>& after, const Visit& visit) {
    auto old = before.begin(), now = after.begin();
    while (old != before.end() || now != after.end()) {
        const bool hasOld = old != before.end() && (now == after.end() || !(now->first < old->first)),
                   hasNow = now != after.end() && (old == before.end() || !(old->first < now->first));
        visit(hasOld ? old->first : now->first, hasOld ? &old->second : nullptr,
              hasNow ? &now->second : nullptr);
        std::advance(old, hasOld ? 1 : 0);
        std::advance(now, hasNow ? 1 : 0);
    }
}

} // namespace cellbake::diff
