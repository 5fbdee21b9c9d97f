part of 'cellbake_component.dart';

/// What a game asks of a [CellbakeComponent] about a spot or a place, and its changes to tiles.
mixin MapQueries {
  AwakeMap get _map;
  int get _milliseconds;
  double get pixelsPerUnit;

  /// The awake zones that hold [point].
  List<MapZone> zonesAt(Vector2 point) => _map.objects.zonesAt(vecOf(point));

  /// The awake zones with a point in or on [area]. One that spans cells is given once.
  List<MapZone> zonesTouching(Rect area) => _map.objects.zonesTouching(boxOf(area));

  /// The awake walls with an edge in or on [area].
  List<MapWall> wallsTouching(Rect area) => _map.objects.wallsTouching(boxOf(area));

  /// The first awake wall on the way, among those that pass [where].
  WallHit? castRay(Vector2 from, Vector2 to, {bool Function(MapWall wall)? where}) =>
      _map.objects.castRay(vecOf(from), vecOf(to), where: where);

  /// Moves a box until it touches an awake wall, and then along it. Add the result's `moved` to its position.
  ///
  /// A box that overlaps a wall is first pushed out. `blocks: (contact) => contact.isFront` is one-way.
  Slide slide(Rect body, Vector2 move, {WallFilter? blocks}) =>
      slideAlong(_map.objects.walls, boxOf(body), vecOf(move), pixelsPerUnit: pixelsPerUnit, blocks: blocks);

  Slide slideCircle(Vector2 center, double radius, Vector2 move, {WallFilter? blocks}) {
    final box = boxOf(Rect.fromCircle(center: center.toOffset(), radius: radius));
    return slideAlong(
      _map.objects.walls,
      box,
      vecOf(move),
      pixelsPerUnit: pixelsPerUnit,
      isRound: true,
      blocks: blocks,
    );
  }

  // The rest answers for the whole map, whichever cells are awake.

  Vector2 get tileSize => _map.whole.grid.tile.toVector2() / pixelsPerUnit;

  /// The columns and rows that the map lies in.
  Places get places => _map.whole.grid.places;

  Place placeAt(Vector2 point) => _map.whole.grid.placeAt(vecOf(point) * pixelsPerUnit);
  Vector2 centerOf(Place place) => (_map.whole.grid.centerOf(place) * (1 / pixelsPerUnit)).toVector2();

  /// Four, eight or six, whether they are on the map or not.
  List<Place> neighborsOf(Place place, {bool diagonal = false}) =>
      _map.whole.grid.neighborsOf(place, diagonal: diagonal);

  /// Whether the point lies in a solid, or on its edge. A line has no inside.
  bool isInsideWall(Vector2 point) => _map.whole.walkGrid.isInsideWall(vecOf(point) * pixelsPerUnit);

  /// Whether the place's centre is inside a wall, or the place is off the map.
  bool isBlocked(Place place) => _map.whole.walkGrid.isBlocked(place);

  /// Whether two places are neighbours, neither is blocked, and no wall touches the line between their centres.
  bool canStep(Place from, Place to) => _map.whole.walkGrid.canStep(from, to);

  /// A cheapest path with both of its ends, which cuts no corner. Empty when there is none.
  ///
  /// [cost] multiplies the length of a step, by [leastCost] or more. Infinity forbids the step.
  List<Place> findPath(Place from, Place to, {bool diagonal = false, StepCost? cost, double leastCost = 1}) =>
      findPathOn(_map.whole.walkGrid, from, to, diagonal: diagonal, cost: cost, leastCost: leastCost);

  /// The tile of a `--live-layer`, which is named by its name or its path.
  MapTile? tileAt(String layer, Place place) => _map.whole.tileAt(layer, place);

  /// Puts any tile of that layer's tilesets there, or none. Its picture, walls and zones follow.
  void setTile(String layer, Place place, TileId? tile) => _map.whole.setTile(layer, place, tile);

  List<MapTileset> get tilesets => _map.manifest.tilesets;

  /// What an animated tile shows now. Null unless a frame has a class, properties or colliders of its own.
  TileFrame? frameOf(TileId tile) =>
      tilesets.where((one) => one.name == tile.tileset).firstOrNull?.frameAt(tile.id, _milliseconds);

  /// The topmost map of a world whose rectangle holds the point.
  WorldPart? mapAt(Vector2 point) =>
      _map.manifest.worldParts.where((part) => part.box.toRect().contains(point.toOffset())).lastOrNull;
}
