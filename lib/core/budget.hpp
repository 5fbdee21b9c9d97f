#pragma once

#include <fmt/format.h>

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace cellbake {

/// A running total that must stay within one of the limits. Any thread may add to it.
class Budget {
public:
    /// `subject` says what is counted, and `advice` what to do when there is too much of it.
    Budget(std::int64_t limit, std::string_view subject, std::string_view advice)
        : limit_(limit), subject_(subject), advice_(advice) {}

    /// False once the total is past the limit.
    [[nodiscard]] bool spend(std::size_t amount) {
        return amount == 0 || (spent_ += std::int64_t(amount)) <= limit_;
    }

    std::string refusal() const {
        return fmt::format("the map has more than the limit of {} {}; {}", limit_, subject_, advice_);
    }

private:
    std::int64_t limit_;
    std::string_view subject_, advice_;
    std::atomic<std::int64_t> spent_ = 0;
};

} // namespace cellbake
