#include "tiled/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/format.h>
#include <pcre2.h>

#include <new>

namespace cellbake::tiled {
namespace {

template <class Type>
using Owned = std::unique_ptr<Type, void (*)(Type*)>;

/// An expression can be written to backtrack for ever. A file's name needs a few hundred steps.
constexpr std::uint32_t mostSteps = 100'000;

std::string messageOf(int code) {
    std::array<PCRE2_UCHAR, 256> text{};
    pcre2_get_error_message(code, text.data(), text.size());
    return reinterpret_cast<const char*>(text.data());
}

} // namespace

struct Pattern::Compiled {
    Owned<pcre2_code> code{nullptr, pcre2_code_free};
    Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
    Owned<pcre2_match_data> result{pcre2_match_data_create(3, nullptr), pcre2_match_data_free};
};

Pattern::Pattern(Origin element) : element_(std::move(element)), compiled_(std::make_unique<Compiled>()) {
    if (!compiled_->context || !compiled_->result)
        throw std::bad_alloc();
    pcre2_set_match_limit(compiled_->context.get(), mostSteps);
    const std::string text = element_.file->text(element_.node, "regexp");
    int error = 0;
    PCRE2_SIZE errorOffset = 0;
    compiled_->code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(),
                                        PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &error, &errorOffset, nullptr));
    std::uint32_t captures = 0;
    if (compiled_->code)
        pcre2_pattern_info(compiled_->code.get(), PCRE2_INFO_CAPTURECOUNT, &captures);
    if (captures != 2)
        element_.fail(fmt::format("\"{:.60}\" must be a regular expression with two captures ({})", text,
                                  compiled_->code ? fmt::format("it has {}", captures) : messageOf(error)));
}

Pattern::~Pattern() = default;

std::optional<std::array<std::string, 2>> Pattern::match(const std::string& name) const {
    const int count = pcre2_match(compiled_->code.get(), reinterpret_cast<PCRE2_SPTR>(name.data()),
                                  name.size(), 0, 0, compiled_->result.get(), compiled_->context.get());
    if (count == PCRE2_ERROR_NOMATCH)
        return std::nullopt;
    if (count < 0)
        element_.fail(
            fmt::format("the regular expression fails on \"{}\" ({}); simplify it", name, messageOf(count)));
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(compiled_->result.get());
    const auto capture = [&](std::size_t i) {
        return ends[2 * i] == PCRE2_UNSET ? "" : name.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
    };
    return std::array{capture(1), capture(2)};
}

} // namespace cellbake::tiled
