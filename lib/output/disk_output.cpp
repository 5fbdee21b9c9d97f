#include "output/disk_output.hpp"

#include "core/error.hpp"

namespace cellbake {

void DiskOutput::lock() {
    // Another run that failed may remove the folder while we wait for it.
    while (!lock_.emplace(pathOf("")).holds(pathOf("")))
        created_.create();
}

void DiskOutput::remove(const std::string& name) {
    std::error_code fault;
    std::filesystem::remove(pathOf(name), fault);
    if (fault)
        throw Error(describe(name), "cannot remove: " + fault.message());
}

} // namespace cellbake
