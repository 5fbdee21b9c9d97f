// Custom properties, and the classes of a project that give them defaults.
#pragma once

#include "core/file_tree.hpp"
#include "core/notes.hpp"
#include "tiled/budgets.hpp"
#include "tiled/document.hpp"

#include <map>
#include <set>

namespace cellbake::tiled {

/// The properties of both lists, sorted by name. `under` must be sorted already. Where both have a name, the
/// property of `over` replaces the other whole, also when it is a class value or a list.
Properties merged(const Properties& under, Properties over);

/// As `findProperty`, but quicker on a long list, which must be sorted by name.
const Property* findSorted(const Properties& properties, std::string_view name);

class PropertyReader {
public:
    /// File properties are made relative to `base`.
    PropertyReader(const std::optional<Path>& project, Path base, InputFiles& files, Notes& notes,
                   Budgets& budgets);

    /// The properties that `owner` sets itself. A class value gets all its members.
    Properties read(const Document& document, pugi::xml_node owner);

    /// `own`, and the members of the class that it does not set. `use` is Tiled's word for the kind of owner:
    /// map, layer, object or tile.
    Properties withDefaults(const std::string& className, std::string_view use, Properties own);

    /// Counts properties that are kept toward the total of the map. Any thread may call it.
    void count(const Properties& properties, const Origin& blamed) const;

private:
    struct Class {
        Document document;
        pugi::xml_node node;
        std::set<std::string, std::less<>> uses;
        std::optional<Properties> members{};
        bool isBeingRead = false;
    };

    /// Classes may share a name when their uses differ. Null when there is none.
    Class* findClass(const std::string& name, std::string_view use);
    void addObjectType(const Document& document, pugi::xml_node node);
    const Properties& membersOf(Class& definition);
    Properties readMembers(const Document& document, pugi::xml_node owner, const Properties& defaults);
    std::optional<Property> readOne(const Document& document, pugi::xml_node node, const Property* declared);
    void readScalar(Property& property, const Document& document, pugi::xml_node node);

    Notes& notes_;
    Path base_;
    Budgets& budgets_;
    std::map<std::string, std::vector<Class>> classes_;
    int depth_ = 0;
};

} // namespace cellbake::tiled
