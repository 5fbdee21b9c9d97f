import 'dart:convert';
import 'dart:math';

import 'animation.dart';
import 'blocks.dart';
import 'cells.dart';
import 'errors.dart';
import 'geometry.dart';
import 'live_layers.dart';
import 'manifest.dart';
import 'objects.dart';
import 'pack.dart';
import 'pixels.dart';
import 'png.dart';
import 'recent_cache.dart';
import 'textures.dart';
import 'xml.dart';

/// A smaller image that repeats gets a texture of several copies, so that few quads fill a view.
const _leastRepeat = 256;

const _mostKnownCells = 4096;

final _cellOfFile = RegExp(r'^(-?\d{1,9})-(-?\d{1,9})[._]');

/// Turns the files of a pack into cells.
class CellReader {
  CellReader(this._pack, this._upload, this._liveLayers) : _textures = SharedTextures(_pack, _upload);

  final Pack _pack;
  final Upload _upload;
  final List<LiveLayer> _liveLayers;
  final SharedTextures _textures;

  /// Neighbouring cells take their blocks from many of the same pages.
  late final images = RecentCache(
    (String file) => readPng(_pack, file),
    (png) => png.lengthInBytes,
    limit: 4 << 20,
  );

  /// The cells round a view are asked for again and again.
  final _knownFiles = <CellKey, List<String>>{};

  Manifest get _manifest => _pack.manifest;

  late final _hasParallax = _manifest.entities.any((entry) => entry.hasParallax);

  /// Whether nothing can be in the cell.
  bool isEmpty(CellKey key) => switch (key.plane) {
    parallaxPlane => !_hasParallax && _liveLayers.isEmpty,
    objectPlane when _liveLayers.isNotEmpty => false,
    _ => filesOf(key).isEmpty,
  };

  /// The cells that are not empty.
  Iterable<CellKey> filledIn(CellRange range) =>
      range.plane == parallaxPlane || (range.plane == objectPlane && _liveLayers.isNotEmpty)
      ? range.keys.where((key) => !isEmpty(key))
      : storedIn(range);

  /// The cells that have files. However wide the range, it takes no longer than to go through the pack's list.
  Iterable<CellKey> storedIn(CellRange range) =>
      (range.count <= _pack.fileCount ? range.keys : _namedCells.map(range.keyAt).where(range.contains))
          .where((key) => filesOf(key).isNotEmpty);

  late final _namedCells = {
    for (final match in _pack.fileNames.map(_cellOfFile.firstMatch).nonNulls)
      Point(int.parse(match[1]!), int.parse(match[2]!)),
  };

  /// Throws a [CellbakeException], and then holds no texture.
  Future<Cell> read(CellKey key) async {
    final cell = Cell(key);
    try {
      if (key.plane == parallaxPlane) {
        cell.objects = CellObjects.ofEntities(await readEntities((entry) => entry.hasParallax));
        await _attachAtlases(cell, cell.objects!.animations.followedBy(_liveLayers.expand(_partsOf)));
      } else {
        final reads = [for (final file in filesOf(key)) _readInto(cell, file)];
        await (reads.length == 1 ? reads.single : Future.wait(reads));
      }
      return cell;
    } catch (fault) {
      cell.dispose();
      if (fault is FormatException) throw CellbakeException.damaged(_pack.asset, fault.message);
      rethrow;
    }
  }

  /// The entities whose entries in the index pass [test], in its order. Their sprites have no atlases.
  Future<List<MapEntity>> readEntities(bool Function(EntityEntry entry) test) async {
    final wanted = [..._manifest.entities.where(test)];
    final found = <int, MapEntity>{};
    try {
      for (final file in _pack.inStoredOrder({for (final entry in wanted) '${entry.cell}.objXml'})) {
        final objects = await readObjects(file);
        found.addAll({for (final entity in objects.entities) entity.id: entity});
      }
      return [
        for (final entry in wanted) found[entry.id] ?? (throw const FormatException('an entity is missing')),
      ];
    } on FormatException catch (fault) {
      throw CellbakeException.damaged(_pack.asset, fault.message);
    }
  }

  Future<CellObjects> readObjects(String file) => _readXml(file, (root) => CellObjects(root, _manifest));

  Future<List<TileAnimation>> readAnimations(String file) =>
      _readXml(file, (root) => [for (final an in root.children('an')) TileAnimation(an, _manifest)]);

  Future<List<PlacedBlock>> readBlocksOf(CellKey key, String file) async {
    final grid = _manifest.blocks ?? (throw const FormatException('"blocks" is missing'));
    final bytes = await _pack.read(file);
    return _pack.pacer.step(() => readBlocks(bytes, grid, _manifest.boxOf(key).grown(_rim)));
  }

  Future<Png> readRepeated(RepeatingImage image) async {
    final source = await images[image.file];
    require(source.size == image.size + _rim * 2, '${image.file} has the wrong size');
    return source;
  }

  /// Frees what is kept only to read the next cell sooner.
  void dropSpare() {
    images.clear();
    _pack.dropBundles();
  }

  Iterable<(TileAnimation, double?)> _partsOf(LiveLayer live) {
    final plane = live.downPlane ?? live.highPlane;
    final fade = plane == null ? null : _manifest.planes[plane].ceilingFade(live.switchLayer);
    return live.stock.expand((tile) => tile.parts).map((part) => (part, fade));
  }

  List<String> filesOf(CellKey key) {
    if (_knownFiles.length > _mostKnownCells) _knownFiles.clear();
    return _knownFiles[key] ??= [..._namesFor(key).where(_pack.has)];
  }

  List<String> _namesFor(CellKey key) {
    final cell = '${key.column}-${key.row}';
    if (key.plane == objectPlane) return ['$cell.objXml'];
    final Plane(:name, :repeating) = _manifest.planes[key.plane];
    if (repeating != null) return [repeating.file];
    return ['${cell}_$name.png', '${cell}_$name.blocks', '${cell}_$name.anim'];
  }

  Future<void> _readInto(Cell cell, String file) async {
    if (cell.key.plane == objectPlane) {
      final objects = await readObjects(file);
      cell.objects = objects;
      return _attachAtlases(cell, objects.animations);
    }
    final plane = _manifest.planes[cell.key.plane];
    final fade = plane.ceilingFade(plane.switchLayer);
    if (plane.repeating case final image?) return _readRepeating(cell, image, fade);
    if (file.endsWith('.blocks')) return _composePicture(cell, file, fade);
    if (file.endsWith('.png')) {
      final picture = cell.picture = await _acquire(cell, (file, fade));
      cell.pictureCorner = _manifest.boxOf(cell.key).topLeft - _rim;
      return require(picture.size == _manifest.cellSize + _rim * 2, '$file has the wrong size');
    }
    cell.animations = await readAnimations(file);
    await _attachAtlases(cell, cell.animations.map((animation) => (animation, fade)));
  }

  Future<T> _readXml<T>(String file, T Function(Element root) read) async {
    final bytes = await _pack.read(file);
    final root = await _pack.pacer.step(() => Element.parse(utf8.decode(bytes)));
    return _pack.pacer.step(() => read(root));
  }

  Future<void> _readRepeating(Cell cell, RepeatingImage image, double? fade) async {
    final source = await readRepeated(image);
    final columns = image.alongX ? max(1, _leastRepeat ~/ image.size.x) : 1;
    final rows = image.alongY ? max(1, _leastRepeat ~/ image.size.y) : 1;
    final size = Vec(columns * image.size.x, rows * image.size.y) + _rim * 2;
    // The rim wraps round, so each copy's rim equals the neighbour that it falls on.
    await _paintPicture(cell, size, fade, (part, corner) {
      if (columns * rows == 1) return drawInSteps(_pack.pacer, part, source, corner);
      return _pack.pacer.inSteps(columns * rows, 64 + source.width * source.height, (from, to) {
        for (var copy = from; copy < to; copy++) {
          part.draw(
            source,
            source.box,
            corner + Vec(copy % columns * image.size.x, copy ~/ columns * image.size.y),
          );
        }
      });
    });
  }

  Future<void> _composePicture(Cell cell, String file, double? fade) async {
    final blocks = await readBlocksOf(cell.key, file);
    if (blocks.isEmpty) return;
    final (grid, area) = (_manifest.blocks!, _manifest.boxOf(cell.key).grown(_rim));
    final pages = <int, Png?>{};
    for (final block in blocks) {
      if (!pages.containsKey(block.page)) pages[block.page] = images.ifLoaded(grid.pageFiles[block.page]);
    }
    if (pages.containsValue(null)) {
      await Future.wait([
        for (final number in pages.keys.where((number) => pages[number] == null))
          images[grid.pageFiles[number]].then((page) => pages[number] = page),
      ]);
    }
    final corners = boxAround(blocks.map((block) => block.to));
    // Most of a high plane is clear, and would cost memory and time in every frame.
    final filled = Box.fromPoints(corners.topLeft, corners.bottomRight + grid.size).intersection(area)!;
    cell.pictureCorner = filled.topLeft;
    await _paintPicture(cell, Vec(filled.width, filled.height), fade, (part, corner) {
      final shift = corner - filled.topLeft;
      return _pack.pacer.inSteps(blocks.length, (grid.size.x * grid.size.y).toInt(), (from, end) {
        for (var at = from; at < end; at++) {
          final block = blocks[at], source = pages[block.page]!;
          part.draw(
            source,
            blockOnPage(block.index, grid, source.size),
            block.to + shift,
            isOnTop: block.isOnTop,
          );
        }
      });
    });
  }

  Future<void> _paintPicture(
    Cell cell,
    Vec size,
    double? fade,
    Future<void> Function(Pixels, Vec) paint,
  ) async {
    final picture = cell.picture = await Texture.make(
      size,
      paint,
      upload: _upload,
      pacer: _pack.pacer,
      fade: fade,
    );
    cell.releases.add(picture.dispose);
  }

  Future<void> _attachAtlases(Cell cell, Iterable<(TileAnimation, double?)> animations) async {
    final keys = {for (final (animation, fade) in animations) (animation.atlasFile, fade)};
    if (keys.isEmpty) return;
    final atlases = Map.fromIterables(keys, await Future.wait(keys.map((key) => _acquire(cell, key))));
    for (final (animation, fade) in animations) {
      animation.attach(atlases[(animation.atlasFile, fade)]!);
    }
  }

  Future<Texture> _acquire(Cell cell, TextureKey key) {
    cell.releases.add(() => _textures.release(key));
    return _textures.acquire(key);
  }

  Vec get _rim => Vec(_manifest.bleed, _manifest.bleed);
}
