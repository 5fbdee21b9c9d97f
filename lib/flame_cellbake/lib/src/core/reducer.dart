import 'dart:convert';
import 'dart:math';
import 'dart:typed_data';

import 'averages.dart';
import 'awake_map.dart';
import 'blend.dart';
import 'cell_reader.dart';
import 'cells.dart';
import 'draw_list.dart';
import 'geometry.dart';
import 'live_layers.dart';
import 'manifest.dart';
import 'objects.dart';
import 'pack.dart';
import 'pixels.dart';
import 'recent_cache.dart';
import 'sheets.dart';
import 'stacks.dart';

/// An image that repeats has no few distinct stacks, so each reduced pixel takes this many samples each way.
const _mostSamples = 4;

/// Past this many cells of the pictures' grid, it is quicker to read an object cell than to try them all.
const _mostTriedCells = 64;

/// What a game can change about a picture. Each question names the area that depends on the answer.
abstract interface class Changeable {
  /// 0 for a layer that is off.
  double opacityOf(int switchLayer, Box area);

  /// Whether the map draws the entity's sprite.
  bool showsEntity(int id, Box area);

  /// A text is not flattened, but drawn in each frame.
  void addText(MapEntity entity);
}

/// One cell of one sheet in its own space, with all its layers on. It holds no textures.
class _CellScenery implements Scenery {
  _CellScenery(this.manifest, this.liveLayers);

  @override
  final Manifest manifest;
  @override
  final List<LiveLayer> liveLayers;
  @override
  final drawnEntities = <MapEntity>[];
  @override
  final sortedTiles = <MapSprite>[];

  /// By plane.
  final cells = <int, Cell>{};

  @override
  Iterable<Cell> cellsIn(int plane, Box view) => [cells[plane]!];
  @override
  bool showsPlane(int plane) => cells.containsKey(plane);
  @override
  double opacityOf(int? switchLayer) => 1;
  @override
  Vec shiftOf(DrawStyle style, Box view) => const Vec(0, 0);
}

/// Makes reduced pictures straight from a pack's files, at its pacer's pace, and wakes nothing.
/// It works on one picture at a time.
class Reducer {
  Reducer(this._pack, this._reader, this._map, this._onFault);

  final Pack _pack;
  final CellReader _reader;
  final AwakeMap _map;
  final void Function(FormatException fault, StackTrace stackTrace) _onFault;
  late final sheets = Sheets(_manifest);
  late final _stacks = Stacks(_manifest.blocks);
  late final _objects = RecentCache(_readSprites, (_) => 1, limit: 32);
  Float32List? _memory;

  Manifest get _manifest => _pack.manifest;

  /// Paints [area] of a sheet, which is empty beyond [bounds], on a [target] whose top-left lies at [corner].
  /// Tells whether anything shows in it, or gives null as soon as it is no longer wanted.
  Future<bool?> paint(
    Sheet sheet,
    Box area,
    int reduction, {
    required Box bounds,
    required Pixels target,
    required Vec corner,
    required Changeable changeable,
    required bool Function() isWanted,
  }) async {
    if (sheet.repeating case final plane?) {
      try {
        return await _paintCopies(plane, area, reduction, target, corner, changeable);
      } on FormatException catch (fault, stackTrace) {
        _onFault(fault, stackTrace);
        return false;
      }
    }
    final memory = _memory ?? Float32List(4 * target.values.length);
    _memory = null;
    final averages = Averages(area, reduction, memory);
    final Vec(x: width, y: height) = _manifest.cellSize;
    if (area.overlaps(bounds)) {
      for (final Point(x: column, y: row) in await _cellsToPaint(sheet, area.intersection(bounds)!)) {
        if (!isWanted()) return null;
        final part = Box(column * width, row * height, width, height).intersection(area)!;
        try {
          await _add(await _stampsOf(sheet, column, row, part, changeable), part, averages);
        } on FormatException catch (fault, stackTrace) {
          _onFault(fault, stackTrace);
        }
      }
    }
    var showsAnything = false;
    await _pack.pacer.inSteps(averages.height, 4 * averages.width, (first, end) {
      showsAnything |= averages.moveRows(first, end, target, corner);
    });
    _memory = memory;
    return showsAnything;
  }

  /// Frees what is kept only to paint the next picture sooner.
  void dropSpare() {
    _stacks.clear();
    _objects.clear();
    _memory = null;
  }

  /// The cells in which the sheet may draw something, row by row. Those between them can be billions.
  Future<List<Point<int>>> _cellsToPaint(Sheet sheet, Box area) async {
    final cells = <Point<int>>{};
    void add(Iterable<CellKey> keys) => cells.addAll(keys.map((key) => Point(key.column, key.row)));
    void addUnder(Box box) => box.overlaps(area) ? add(_rangeOf(0, box.intersection(area)!).keys) : null;
    for (final (index, plane) in _manifest.planes.indexed) {
      if (!sheet.takes(plane, isHigh: plane.isHigh)) continue;
      await _pack.pacer.step(() {
        add(_reader.storedIn(_rangeOf(index, area)));
        for (final live in _map.whole.liveLayers) {
          if (live.downPlane == index || live.highPlane == index) live.pictureAreas.forEach(addUnder);
        }
      });
    }
    if (sheet.hasSprites) {
      for (final key in await _pack.pacer.step(() => [..._reader.storedIn(_objectCellsOf(area))])) {
        (await _areasOfSprites(key, area)).forEach(addUnder);
      }
    }
    return [...cells]..sort((a, b) => a.y != b.y ? a.y - b.y : a.x - b.x);
  }

  /// Boxes that hold what an object cell draws in [area].
  Future<List<Box>> _areasOfSprites(CellKey key, Box area) async {
    final owned = _manifest.ownedBy(key).intersection(area);
    if (owned == null) return [];
    if (_rangeOf(0, owned).count <= _mostTriedCells) return [owned];
    try {
      final objects = await _objects[_reader.filesOf(key).single];
      return [
        for (final (part, _) in objects.animations)
          for (final place in part.places) Box.fromPoints(place, place + part.size),
        // One cell is enough to meet a text.
        for (final entity in objects.entities.where((entity) => entity.text != null))
          if (entity.box.scaled(_manifest.pixelsPerUnit).intersection(area) case final box?)
            Box(box.left - 1, box.top - 1, 2, 2),
      ];
    } on FormatException catch (fault, stackTrace) {
      _onFault(fault, stackTrace);
      return [];
    }
  }

  /// The cells of the pictures' grid that an [area] of a plane's own space overlaps.
  CellRange _rangeOf(int plane, Box area) {
    final Vec(x: width, y: height) = _manifest.cellSize;
    return CellRange(
      plane: plane,
      left: (area.left / width).floor(),
      top: (area.top / height).floor(),
      right: (area.right / width).ceil() - 1,
      bottom: (area.bottom / height).ceil() - 1,
    );
  }

  /// A cell that only touches the area has nothing of its own in it.
  CellRange _objectCellsOf(Box area) =>
      _manifest.cellsRound(objectPlane, area.grown(const Vec(-0.25, -0.25)), 0);

  Future<void> _add(List<Stamp> stamps, Box area, Averages averages) async {
    if (stamps.isEmpty) return;
    final unknown = <Stack>[];
    await _pack.pacer.step(() {
      for (final stack in _stacks.cut(stamps, area, averages.reduction)) {
        final known = _stacks.find(stack);
        known == null ? unknown.add(stack) : averages.add(known, stack.box.topLeft);
      }
    });
    if (unknown.isEmpty) return;
    final files = {
      for (final stack in unknown)
        for (final stamp in stack.stamps) stamp.file,
    };
    final sources = Map.fromIterables(files, await Future.wait(files.map((file) => _reader.images[file])));
    await _pack.pacer.inSteps(unknown.length, 2 * _stacks.pixelsOfOne, (first, end) {
      for (final stack in unknown.getRange(first, end)) {
        averages.add(
          _stacks.find(stack) ?? _stacks.reduce(stack, averages.reduction, sources),
          stack.box.topLeft,
        );
      }
    });
  }

  /// What the sheet draws in an [area] that lies in one cell, from the bottom up.
  Future<List<Stamp>> _stampsOf(Sheet sheet, int column, int row, Box area, Changeable changeable) async {
    final scenery = _CellScenery(_manifest, _map.whole.liveLayers);
    final pictures = <DrawStyle, List<Stamp> Function(double opacity)>{};
    for (final (index, plane) in _manifest.planes.indexed) {
      if (!sheet.takes(plane, isHigh: plane.isHigh)) continue;
      final cell = scenery.cells[index] = Cell(CellKey(index, column, row));
      for (final file in _reader.filesOf(cell.key)) {
        if (file.endsWith('.anim')) {
          cell.animations = await _reader.readAnimations(file);
        } else {
          pictures[plane] = await _readPicture(cell.key, file);
        }
      }
    }
    if (sheet.hasSprites) await _gatherSprites(scenery, area);
    return _pack.pacer.step(() {
      final (list, stamps) = (DrawList(scenery, area, 0), <Stamp>[]);
      for (final drawing in [...list.down, ...list.sprites, ...list.high]) {
        if (sheets.of(drawing) != sheet) continue;
        final Drawing(:entity, :switchLayer, :animations) = drawing;
        if (entity != null && entity.text != null) changeable.addText(entity);
        final picture = drawing.key == DrawKey.none ? pictures[drawing.style] : null;
        if (picture == null && animations.isEmpty) continue;
        if (entity != null && !changeable.showsEntity(entity.id, area)) continue;
        final opacity = switchLayer == null ? 1.0 : changeable.opacityOf(switchLayer, area);
        if (opacity == 0) continue;
        stamps.addAll(picture?.call(opacity) ?? const []);
        for (final Quad(:atlasFile, :from, :to, :flips) in animations) {
          final corner = Vec(to.x.roundToDouble(), to.y.roundToDouble());
          stamps.add(Stamp(atlasFile, from, corner, flips: flips, opacity: opacity));
        }
      }
      return stamps;
    });
  }

  Future<List<Stamp> Function(double opacity)> _readPicture(CellKey key, String file) async {
    if (file.endsWith('.blocks')) {
      final blocks = await _reader.readBlocksOf(key, file);
      return (double opacity) => [
        for (final block in blocks) Stamp.ofBlock(block, _manifest.blocks!, opacity),
      ];
    }
    final box = _manifest.boxOf(key), from = Box(_manifest.bleed, _manifest.bleed, box.width, box.height);
    return (double opacity) => [Stamp(file, from, box.topLeft, opacity: opacity)];
  }

  Future<void> _gatherSprites(_CellScenery scenery, Box area) async {
    final seen = <int>{};
    for (final key in _objectCellsOf(area).keys) {
      for (final file in _reader.filesOf(key)) {
        final objects = await _objects[file];
        scenery.sortedTiles.addAll(objects.sortedTiles);
        scenery.drawnEntities.addAll(objects.entities.where((it) => it.isDrawn && seen.add(it.id)));
      }
    }
  }

  Future<CellObjects> _readSprites(String file) async {
    final text = utf8.decode(await _pack.read(file));
    // Most cells have only walls, which would take longer to read than all their pictures.
    return text.contains('<sp ') || text.contains('<tx ')
        ? _reader.readObjects(file)
        : CellObjects.ofEntities([]);
  }

  Future<bool> _paintCopies(
    Plane plane,
    Box area,
    int reduction,
    Pixels target,
    Vec corner,
    Changeable changeable,
  ) async {
    final (image, rim) = (plane.repeating!, _manifest.bleed.toInt());
    final source = await _reader.readRepeated(image);
    final opacity = plane.switchLayer == null ? 1.0 : changeable.opacityOf(plane.switchLayer!, area);
    final samples = min(reduction, _mostSamples), spacing = reduction ~/ samples;
    // Of each sample along one axis, or null off the image. Uneven steps keep a pattern from making stripes.
    List<int?> placesOf(double first, double length, double size, bool repeats) => [
      for (var at = 0; at < length / spacing; at++)
        switch (first.floorToDouble() + at * spacing + (at % samples * 5 + 1) % spacing) {
          final place when repeats || (place >= 0 && place < size) => (place % size).toInt() + rim,
          _ => null,
        },
    ];
    final columns = placesOf(area.left - image.offset.x, area.width, image.size.x, image.alongX);
    final rows = placesOf(area.top - image.offset.y, area.height, image.size.y, image.alongY);
    final strip = Pixels(columns.length, samples),
        box = Box(0, 0, columns.length.toDouble(), samples.toDouble());
    final (averages, start) = (Averages(box, samples), (area.topLeft - corner) * (1 / reduction));
    var showsAnything = false;
    await _pack.pacer.inSteps(rows.length ~/ samples, 4 * strip.values.length, (first, end) {
      for (var row = first; row < end; row++) {
        for (var at = 0; at < strip.values.length; at++) {
          final x = columns[at % strip.width], y = rows[row * samples + at ~/ strip.width];
          x == null || y == null ? strip.values[at] = 0 : source.copyRow(x, y, 1, strip.values, at);
          if (opacity < 1) strip.values[at] = faded(strip.values[at], opacity);
        }
        averages.addPixels(strip);
        showsAnything |= averages.moveRows(0, 1, target, Vec(start.x, start.y + row) * -samples);
      }
    });
    return showsAnything;
  }
}
