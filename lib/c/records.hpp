// The loader's things as the structs of cellbake.h. Text is not copied, so the things must outlive them.
#pragma once

#ifdef _WIN32
#define CB_API __declspec(dllexport)
#else
#define CB_API __attribute__((visibility("default")))
#endif
#include "c/cellbake.h"

#include "loader/slide.hpp"

namespace cellbake::c {

/// Owns the arrays of one call's answer.
class Records {
public:
    void clear() { kept_.clear(); }

    template <class Value>
    const Value& keep(Value value) {
        const auto kept = std::make_shared<Value>(std::move(value));
        kept_.push_back(kept);
        return *kept;
    }

    template <class List, class Items, class Convert>
    List list(const Items& items, Convert convert) {
        std::vector<std::remove_cvref_t<decltype(*List().items)>> converted;
        converted.reserve(std::size(items));
        for (const auto& item : items)
            converted.push_back(convert(item));
        return converted.empty() ? List{} : List{keep(std::move(converted)).data(), std::size(items)};
    }
    template <class List, class Items>
    List list(const Items& items) {
        return list<List>(items, [this](const auto& item) { return this->of(item); });
    }

    static std::int32_t of(int id) { return id; }
    static cb_point of(Vec2 point) { return {point.x, point.y}; }
    static cb_place of(Place place) { return {place.column, place.row}; }
    static cb_box of(const Box& box) { return {box.min.x, box.min.y, box.size().x, box.size().y}; }
    static cb_tile of(const TileId* tile);
    cb_property of(const Property& property);
    cb_wall of(const Piece& piece);
    cb_wall of(const loader::Wall& wall);
    cb_contact of(const loader::Contact& contact);
    cb_zone of(const Zone* zone);
    cb_entity of(const Entity* entity);
    cb_part of(const TileFrame& frame);
    cb_layout of(const Layout& layout);

private:
    cb_part part(const std::string& name, const std::string& className, const Properties& properties);

    std::vector<std::shared_ptr<const void>> kept_;
};

} // namespace cellbake::c
