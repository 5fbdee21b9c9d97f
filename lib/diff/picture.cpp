#include "diff/picture.hpp"

#include "compare/clusters.hpp"
#include "core/limits.hpp"
#include "image/blend.hpp"
#include "render/diagram.hpp"

#include <fmt/format.h>

namespace cellbake::diff {
namespace {

using namespace compare;

constexpr Pixel pageColour = rgba(24, 24, 28), backdropColour = rgba(56, 56, 66),
                textColour = rgba(230, 230, 230), lostColour = rgba(255, 60, 60),
                gainedColour = rgba(60, 255, 90), editedColour = rgba(255, 220, 0),
                zoneColour = rgba(255, 110, 255);

// In pixels of the picture.
constexpr Size largestPanel{576, 512};
constexpr int gutter = 8, captionHeight = 24;
// In pixels of the world.
constexpr int margin = 32;
constexpr Size smallestView{256, 128};
/// Past this, places that lie near each other share a row.
constexpr std::size_t mostRows = 24;

/// A change that can be drawn.
struct Mark {
    Rect rect;
    const Switches* switches;
    const PixelArea* area = nullptr;
    const Change* entity = nullptr;
    const Change* outline = nullptr;
    bool isZone = false;
};

/// One row of the picture.
struct View {
    Rect rect;
    std::vector<Mark> marks{};
    std::int64_t time = 0;
    double scale = 1;
    int top = 0;

    Size panel() const {
        return {int(std::ceil(rect.width() * scale)), int(std::ceil(rect.height() * scale))};
    }
};

void addOutlines(std::vector<Mark>& marks, const std::vector<Change>& changes, bool areZones) {
    for (const Change& change : changes)
        marks.push_back({change.place().pixels(), &change.switches, nullptr, nullptr, &change, areZones});
}

/// In the order in which they are drawn.
std::vector<Mark> marksOf(const Difference& difference) {
    std::vector<Mark> marks;
    marks.reserve(difference.areas.size());
    for (const PixelArea& area : difference.areas)
        marks.push_back({area.rect, &area.switches, &area});
    addOutlines(marks, difference.zones, true);
    for (const Change& change : difference.entities)
        for (const Box& box : {change.before, change.after})
            if (!box.empty())
                marks.push_back({box.pixels(), &change.switches, nullptr, &change});
    addOutlines(marks, difference.walls, false);
    return marks;
}

View viewOf(const Cluster& cluster, const std::vector<Mark>& marks) {
    const Rect rect = cluster.rect.grown(margin);
    const Point spare{std::max(0, smallestView.width - rect.width()) / 2,
                      std::max(0, smallestView.height - rect.height()) / 2};
    View view{rect.moved(-spare).united(rect.moved(spare))};
    for (const std::size_t member : cluster.members)
        view.marks.push_back(marks[member]);
    // The time at which the largest area shows its change.
    std::int64_t most = 0;
    for (const Mark& mark : view.marks)
        if (mark.area && mark.area->pixels > most) {
            most = mark.area->pixels;
            view.time = mark.area->time.value_or(0);
        }
    return view;
}

std::vector<View> viewsOf(const std::vector<Mark>& marks) {
    std::vector<Rect> rects(marks.size());
    std::transform(marks.begin(), marks.end(), rects.begin(), std::mem_fn(&Mark::rect));
    std::vector<Cluster> clusters = clustersOf(rects, 2 * margin);
    for (std::int64_t gap = margin * std::int64_t(3); clusters.size() > mostRows; gap += gap / 2)
        clusters = clustersOf(rects, int(std::min<std::int64_t>(gap, std::numeric_limits<int>::max())));
    std::vector<View> views;
    views.reserve(clusters.size());
    for (const Cluster& cluster : clusters)
        views.push_back(viewOf(cluster, marks));
    return views;
}

void drawMark(Diagram& diagram, const Mark& mark, bool isOld) {
    if (mark.area)
        return diagram.frame(Box::of(mark.rect), white);
    const Change& change = mark.entity ? *mark.entity : *mark.outline;
    const Box& box = isOld ? change.before : change.after;
    if (mark.entity && box.size() == Vec2())
        diagram.stroke({{box.min, box.min}}, overlay::entityColour);
    else if (!box.empty() && (mark.entity || !change.edits.empty()))
        diagram.frame(box, mark.entity ? overlay::entityColour : editedColour);
    const Pixel wallColour = isOld ? lostColour : gainedColour;
    diagram.stroke(isOld ? change.lost : change.gained, mark.isZone ? zoneColour : wallColour);
}

Image panelOf(const loader::BakedMap& map, const View& view, bool isOld, Workers& workers) {
    RenderRequest request{.time = view.time, .rect = view.rect, .scale = view.scale};
    for (const LayerEntry& layer : map.layout().layers) {
        const auto needsIt = [&](const Mark& mark) {
            return std::find(mark.switches->begin(), mark.switches->end(), layer.name) !=
                   mark.switches->end();
        };
        if (layer.startsOn && std::any_of(view.marks.begin(), view.marks.end(), needsIt))
            request.layersOn.push_back(layer.name);
    }
    Diagram diagram(map, request, backdropColour, workers);
    for (const Mark& mark : view.marks)
        drawMark(diagram, mark, isOld);
    return std::move(diagram.image);
}

void writeLegend(Image& page, Point corner) {
    constexpr int spacing = 28;
    for (const auto& [text, colour] :
         {std::pair("pixels", white), std::pair("entity", overlay::entityColour),
          std::pair("wall lost", lostColour), std::pair("wall gained", gainedColour),
          std::pair("zone", zoneColour), std::pair("values edited", editedColour)})
        corner.x += writeCaption(page, corner, text, colour) + spacing;
}

/// Chooses the zoom, and then shows as much to the sides as the panel has room for.
void fitToPanel(View& view) {
    const Rect world = Rect().grown(limits::coordinate);
    Rect& rect = view.rect = view.rect.clipped(world);
    const double fit =
        std::min(double(largestPanel.width) / rect.width(), double(largestPanel.height) / rect.height());
    view.scale = fit < 1 ? fit : std::floor(fit); // Pixel art stays crisp at a whole zoom.
    const int spare = std::max(0, int(largestPanel.width / view.scale) - rect.width());
    rect.left = std::max(world.left + spare / 2, rect.left) - spare / 2;
    rect.right = std::min(world.right - (spare - spare / 2), rect.right) + (spare - spare / 2);
}

} // namespace

Image drawDifference(const loader::BakedMap* before, const loader::BakedMap* after,
                     const Difference& difference, Workers& workers) {
    std::vector<View> views = viewsOf(marksOf(difference));
    if (views.empty())
        views.push_back({(before ? before->layout().bounds : Rect())
                             .united(after ? after->layout().bounds : Rect())
                             .grown(1)});
    int height = 0;
    for (View& view : views) {
        fitToPanel(view);
        view.top = height + gutter + captionHeight;
        height = view.top + view.panel().height;
    }
    Image page({2 * largestPanel.width + 3 * gutter, height + gutter + captionHeight}, pageColour);
    writeLegend(page, {gutter, height + gutter});
    workers.forEach(2 * views.size(), [&](std::size_t i) {
        const View& view = views[i / 2];
        const bool isOld = i % 2 == 0;
        const loader::BakedMap* map = isOld ? before : after;
        const Point corner{isOld ? gutter : largestPanel.width + 2 * gutter, view.top};
        writeCaption(page, corner - Point{0, captionHeight - 2},
                     fmt::format("{}  {}{}", isOld ? "Before" : "After",
                                 map ? fmt::format("{},{}", view.rect.left, view.rect.top) : "(no map)",
                                 view.time > 0 ? fmt::format("  at {} ms", view.time) : ""),
                     textColour);
        if (!map)
            return;
        const Image panel = panelOf(*map, view, isOld, workers);
        drawImage(page, corner, panel, panel.rect());
    });
    return page;
}

} // namespace cellbake::diff
