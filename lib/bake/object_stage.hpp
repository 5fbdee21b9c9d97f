#pragma once

#include "bake/atlases.hpp"
#include "bake/stage.hpp"

namespace cellbake {

/// The .objXml files, and the atlases of the entities' sprites.
class ObjectStage {
public:
    explicit ObjectStage(const StageContext& context);

    void addTasks(std::vector<Task>& tasks);

private:
    struct Content {
        std::vector<std::size_t> entities;
        std::vector<std::pair<const Outlines*, ContourPiece>> pieces;
    };

    std::vector<LookPart> partsOf(const Sprite& sprite) const;
    std::set<LookPart> allParts() const;
    void cut();
    void addPieces(const std::vector<Outlines>& outlines);
    void write(Cell cell, const Content& content) const;

    const StageContext& context_;
    std::optional<Atlases> atlases_; ///< Absent when the stage is kept whole.
    bool isCut_ = false;
    std::vector<const AtlasPage*> stalePages_;
    std::vector<Outlines> tileOutlines_;
    std::map<Cell, Content> cells_;
};

} // namespace cellbake
