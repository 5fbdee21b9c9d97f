#include "format/animations.hpp"

#include "format/animation_xml.hpp"

namespace cellbake {
namespace {

Animation readAnimation(const XmlFile& file, pugi::xml_node node) {
    Animation animation;
    animation.source = node.attribute("src").value();
    animation.size = {file.integer(node, "w", {}, 1), file.integer(node, "h", {}, 1)};
    if (std::max(animation.size.width, animation.size.height) > limits::atlasSide)
        file.fail(node, "a frame is larger than any atlas");
    animation.loops = file.flag(node, "loop", true);
    if (node.attribute("y"))
        animation.cover = drawKeyOf(file, node);
    for (const pugi::xml_node element : node.children("fr")) {
        const double milliseconds = std::round(file.real(element, "dr") * 1000);
        if (milliseconds < 1 || milliseconds > limits::coordinate)
            file.fail(element, "a frame's duration is out of range");
        const Frame frame{int(milliseconds), file.integer(element, "cl", {}, 0),
                          file.integer(element, "rw", {}, 0)};
        if (std::max(frame.column, frame.row) >= limits::atlasSide)
            file.fail(element, "a frame lies outside any atlas");
        animation.frames.push_back(frame);
    }
    if (animation.frames.empty())
        file.fail(node, "an animation has no frames");
    for (const pugi::xml_node place : node.children("ps"))
        animation.places.push_back({file.integer(place, "x"), file.integer(place, "y")});
    return animation;
}

} // namespace

DrawKey drawKeyOf(const XmlFile& file, pugi::xml_node node) {
    return {file.integer(node, "t", noTier, 0), file.real(node, "y"), file.integer(node, "z")};
}

std::vector<Animation> animationsIn(const XmlFile& file, pugi::xml_node parent) {
    std::vector<Animation> animations;
    for (const pugi::xml_node node : parent.children("an"))
        animations.push_back(readAnimation(file, node));
    return animations;
}

pugi::xml_node cellRoot(const XmlFile& file) {
    if (std::string_view(file.root().name()) != "p")
        file.fail(file.root(), "the root element must be <p>");
    return file.root();
}

std::vector<Animation> readAnimations(std::string text, const std::string& name) {
    const XmlFile file(name, std::move(text));
    return animationsIn(file, cellRoot(file));
}

} // namespace cellbake
