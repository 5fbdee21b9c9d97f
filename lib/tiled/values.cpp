#include "tiled/values.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace cellbake::tiled {

std::size_t readChoice(const Document& document, pugi::xml_node node, const char* attribute,
                       std::span<const std::string_view> choices) {
    const std::string_view value = node.attribute(attribute).value();
    const auto found = std::find(choices.begin(), choices.end(), value);
    if (found == choices.end() && !value.empty())
        document->fail(node, fmt::format("unknown {} \"{:.60}\"; it must be one of {}", attribute, value,
                                         joinedWith(choices, ", ")));
    return value.empty() ? 0 : std::size_t(found - choices.begin());
}

std::uint32_t readGid(const SourceXml& file, pugi::xml_node node) {
    const auto gid = parseInteger(node.attribute("gid").as_string("0"));
    if (!gid || *gid < 0 || *gid > UINT32_MAX)
        file.fail(node,
                  fmt::format("the gid \"{:.20}\" is not a tile number", node.attribute("gid").value()));
    return std::uint32_t(*gid);
}

std::optional<Colour> readColour(const Document& document, pugi::xml_node node, const char* attribute) {
    const std::string_view text = trimmed(node.attribute(attribute).value());
    if (text.empty())
        return std::nullopt;
    std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() == 3)
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    std::uint32_t value = 0;
    const char* end = digits.data() + digits.size();
    if ((digits.size() != 6 && digits.size() != 8) ||
        std::from_chars(digits.data(), end, value, 16).ptr != end)
        document->fail(node,
                       fmt::format("{} is \"{:.60}\"; write it as #RRGGBB or #AARRGGBB", attribute, text));
    if (!text.starts_with('#') && std::string_view(attribute) != "trans")
        return std::nullopt;
    return Colour{std::uint8_t(value >> 16), std::uint8_t(value >> 8), std::uint8_t(value),
                  std::uint8_t(digits.size() == 8 ? value >> 24 : 255)};
}

std::string readClassName(const Document& document, pugi::xml_node node) {
    const std::string name = document->text(node, "class");
    return name.empty() ? document->text(node, "type") : name;
}

std::optional<ImageRef> readImageRef(const Document& document, pugi::xml_node owner) {
    const pugi::xml_node node = owner.child("image");
    ImageRef image{document->text(node, "source"),
                   document.folder(),
                   {},
                   readColour(document, node, "trans"),
                   document.origin(node)};
    if (!image.source.empty())
        return image;
    auto bytes = decodeBase64(node.child("data").text().get());
    if (!bytes)
        document->fail(node, "the embedded image is not valid base64");
    image.inlineBytes = std::move(*bytes);
    return image.inlineBytes.empty() ? std::nullopt : std::optional(std::move(image));
}

std::optional<std::string> decodeBase64(std::string_view text) {
    static constexpr auto values = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::int8_t, 256> table{};
        table.fill(-1);
        for (std::size_t i = 0; i < alphabet.size(); ++i)
            table[std::uint8_t(alphabet[i])] = std::int8_t(i);
        return table;
    }();
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    unsigned bits = 0, held = 0;
    for (const char c : text) {
        if (values[std::uint8_t(c)] < 0) {
            if (!isSpace(c) && c != '=')
                return std::nullopt;
            continue;
        }
        bits = bits << 6 | unsigned(values[std::uint8_t(c)]);
        if ((held += 6) >= 8)
            *out++ = char(bits >> (held -= 8));
    }
    bytes.resize(std::size_t(out - bytes.data()));
    return bytes;
}

} // namespace cellbake::tiled
