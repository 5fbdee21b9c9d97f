#include "project/pubspec.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "project/config_file.hpp"

#include <fmt/format.h>
#include <yaml.h>

#include <algorithm>
#include <map>
#include <memory>
#include <span>

namespace cellbake {
namespace {

class Yaml {
public:
    using Node = const yaml_node_t*;
    struct Entry {
        Node key = nullptr, value = nullptr;
    };

    explicit Yaml(const Path& file) {
        const std::string text = readFile(file);
        yaml_parser_t parser;
        yaml_parser_initialize(&parser);
        const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser, yaml_parser_delete);
        yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()),
                                     text.size());
        if (yaml_parser_load(&parser, &document_) == 0)
            throw Error(displayName(file), int(parser.problem_mark.line) + 1,
                        fmt::format("not valid YAML: {}", parser.problem ? parser.problem : "out of memory"));
    }
    ~Yaml() { yaml_document_delete(&document_); }
    Yaml(const Yaml&) = delete;
    Yaml& operator=(const Yaml&) = delete;

    Node root() { return yaml_document_get_root_node(&document_); }

    // Each of these gives nothing for a node that is missing or of another kind.
    static std::string text(Node node) {
        if (!node || node->type != YAML_SCALAR_NODE)
            return {};
        return {reinterpret_cast<const char*>(node->data.scalar.value), node->data.scalar.length};
    }
    std::vector<Node> items(Node node) {
        std::vector<Node> found;
        if (node && node->type == YAML_SEQUENCE_NODE)
            for (const int item : std::span(node->data.sequence.items.start, node->data.sequence.items.top))
                found.push_back(yaml_document_get_node(&document_, item));
        return found;
    }
    std::map<std::string, Entry> entries(Node node) {
        std::map<std::string, Entry> found;
        if (node && node->type == YAML_MAPPING_NODE)
            for (const auto pair : std::span(node->data.mapping.pairs.start, node->data.mapping.pairs.top)) {
                const Node key = yaml_document_get_node(&document_, pair.key);
                found[text(key)] = {key, yaml_document_get_node(&document_, pair.value)};
            }
        return found;
    }

private:
    yaml_document_t document_{};
};

std::optional<Pubspec::Key> keyOf(const Yaml::Entry& entry) {
    if (!entry.key)
        return std::nullopt;
    const yaml_node_t& value = *entry.value;
    const int indent = int(entry.key->start_mark.column);
    const bool isList = value.type == YAML_SEQUENCE_NODE, isMap = value.type == YAML_MAPPING_NODE;
    return Pubspec::Key{int(entry.key->start_mark.line) + 1,
                        value.start_mark.line > entry.key->start_mark.line && (isList || isMap)
                            ? int(value.start_mark.column)
                            : indent + 2,
                        (isList && value.data.sequence.style == YAML_FLOW_SEQUENCE_STYLE) ||
                            (isMap && value.data.mapping.style == YAML_FLOW_MAPPING_STYLE)};
}

std::string yamlText(const std::string& path) {
    return path.find_first_of(" #:,[]{}\"'\\") == std::string::npos ? path : tomlQuoted(path);
}

std::optional<Path> findDartRoot(const Path& start) {
    for (const Path& folder : selfAndParents(start))
        if (std::error_code ignored; exists(folder / pubspecName, ignored))
            return folder;
    return std::nullopt;
}

} // namespace

bool Pubspec::usesFlame() const {
    return std::any_of(dependencies.begin(), dependencies.end(), [](const std::string& name) {
        return name == "flame" || name.starts_with("flame_") || name == "bonfire";
    });
}

std::vector<std::string> Pubspec::adviceToList(const std::set<std::string>& folders,
                                               const std::string& file) const {
    std::vector<std::string> items(folders.size());
    std::transform(folders.begin(), folders.end(), items.begin(), yamlText);
    const auto under = [&](const Key& key, const char* name) {
        return fmt::format("add to {}, {} `{}` of line {}:", file,
                           key.isInline ? "in the brackets of" : "under", name, key.line);
    };
    if (assetsKey && assetsKey->isInline)
        return {under(*assetsKey, "assets"), fmt::format("  {},", joinedWith(items, ", "))};
    if (!assetsKey && flutterKey && flutterKey->isInline)
        return {under(*flutterKey, "flutter"), fmt::format("  assets: [{}],", joinedWith(items, ", "))};
    std::vector<std::string> lines;
    const std::string outer(std::size_t(flutterKey ? flutterKey->innerIndent : 2), ' ');
    if (assetsKey)
        lines = {under(*assetsKey, "assets")};
    else if (flutterKey)
        lines = {under(*flutterKey, "flutter"), outer + "assets:"};
    else
        lines = {fmt::format("add to {}, at the end:", file), "flutter:", outer + "assets:"};
    const std::size_t indent = assetsKey ? std::size_t(assetsKey->innerIndent) : outer.size() + 2;
    for (const std::string& item : items)
        lines.push_back(fmt::format("{:{}}- {}", "", indent, item));
    return lines;
}

Pubspec readPubspec(const Path& folder) {
    Yaml yaml(folder / pubspecName);
    auto top = yaml.entries(yaml.root());
    const Yaml::Entry assets = yaml.entries(top["flutter"].value)["assets"];
    Pubspec pubspec{{}, {}, keyOf(top["flutter"]), keyOf(assets)};
    for (const auto& [name, entry] : yaml.entries(top["dependencies"].value))
        pubspec.dependencies.insert(name);
    for (const Yaml::Node item : yaml.items(assets.value)) {
        const std::string path = Yaml::text(item) + Yaml::text(yaml.entries(item)["path"].value);
        pubspec.assets.insert(utf8(pathFromUtf8(path).lexically_normal()));
    }
    return pubspec;
}

std::optional<Path> findFlutterRoot(const Path& start) {
    const auto root = findDartRoot(start);
    return root && readPubspec(*root).isFlutter() ? root : std::nullopt;
}

bool isInFlameGame(const Path& path) {
    try {
        const auto root = findDartRoot(path);
        return root && readPubspec(*root).usesFlame();
    } catch (const Error&) {
        return false;
    }
}

} // namespace cellbake
