// Opens any of Tiled's files as XML. JSON is translated, so that each rule has one reader.
#pragma once

#include "core/file_tree.hpp"
#include "tiled/model.hpp"

namespace cellbake::tiled {

struct Document {
    Path path;
    std::shared_ptr<const SourceXml> xml;

    Path folder() const { return path.parent_path(); }
    Origin origin(pugi::xml_node node) const { return {xml, node}; }
    const SourceXml* operator->() const { return xml.get(); }
};

enum class DocumentKind { map, tileset, objectTemplate, world, project, objectTypes };

/// The format is told by the content. Throws when the file is of another kind.
Document openDocument(const Path& path, DocumentKind kind, const FileSource& files = DiskTree());

/// By the extension, in any letter case. Nothing for .json and .xml, which may hold anything.
std::optional<DocumentKind> kindByExtension(const Path& path);

/// Whether a map can have that extension.
bool mayBeMap(const Path& path);

} // namespace cellbake::tiled
