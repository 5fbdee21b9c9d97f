// C can call only a function of its own module, so these two pass a callback on to JavaScript.
#include "c/records.hpp"

extern "C" {

[[clang::import_module("cellbake"), clang::import_name("blocks")]] bool blocks(const cb_contact*, void*);
[[clang::import_module("cellbake"), clang::import_name("cost")]] double cost(const cb_place*, const cb_place*,
                                                                             void*);

[[clang::export_name("wall_filter")]] cb_wall_filter wallFilter() {
    return blocks;
}

[[clang::export_name("step_cost")]] cb_step_cost stepCost() {
    return cost;
}
}
