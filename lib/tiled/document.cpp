#include "tiled/document.hpp"

#include "core/unicode.hpp"
#include "tiled/json_to_xml.hpp"

#include <fmt/format.h>

namespace cellbake::tiled {
namespace {

/// In the order of DocumentKind.
constexpr std::array<std::string_view, 6> rootNames{"map",   "tileset", "template",
                                                    "world", "project", "objecttypes"};

} // namespace

Document openDocument(const Path& path, DocumentKind kind, const FileSource& files) {
    std::string text = files.read(utf8(path));
    const auto first = text.find_first_of("<{[");
    const std::string_view wanted = rootNames.at(std::size_t(kind));
    const auto xml = first == std::string::npos || text[first] == '<'
                         ? std::make_shared<SourceXml>(displayName(path), std::move(text))
                         : translateJson(displayName(path), std::move(text), std::string(wanted));
    if (xml->root().name() != wanted)
        xml->fail(xml->root(),
                  fmt::format("expected a Tiled {}, but this is a \"{}\"", wanted, xml->root().name()));
    return {path, xml};
}

std::optional<DocumentKind> kindByExtension(const Path& path) {
    using enum DocumentKind;
    constexpr std::pair<std::string_view, DocumentKind> kinds[]{
        {".tmx", map},           {".tmj", map},     {".tsx", tileset},       {".tsj", tileset},
        {".tx", objectTemplate}, {".world", world}, {".tj", objectTemplate}, {".tiled-project", project}};
    const std::string extension = folded(utf8(path.extension()));
    for (const auto& [known, kind] : kinds)
        if (extension == known)
            return kind;
    return std::nullopt;
}

bool mayBeMap(const Path& path) {
    const std::string extension = folded(utf8(path.extension()));
    return kindByExtension(path) == DocumentKind::map || extension == ".json" || extension == ".xml";
}

} // namespace cellbake::tiled
