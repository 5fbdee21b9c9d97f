import 'dart:async';
import 'dart:math';

import 'awake_map.dart';
import 'cell_reader.dart';
import 'draw_list.dart';
import 'errors.dart';
import 'geometry.dart';
import 'objects.dart';
import 'pack.dart';
import 'patch.dart';
import 'pixels.dart';
import 'reducer.dart';
import 'sheets.dart';
import 'sight.dart';
import 'textures.dart';

/// The reduced pictures of a map. It keeps those that some sights need, and makes the missing ones.
///
/// Where a patch is missing, finer or coarser ones stand in for it.
class Patches {
  Patches(this._pack, CellReader reader, this._map, this._upload, this._onFault, this._onProgress) {
    _reducer = Reducer(_pack, reader, _map, (fault, stackTrace) {
      _onFault(CellbakeException.damaged(_pack.asset, fault.message), stackTrace);
    });
  }

  final Pack _pack;
  final AwakeMap _map;
  final Upload _upload;
  final void Function(Object fault, StackTrace stackTrace) _onFault;
  final void Function() _onProgress;
  late final Reducer _reducer;
  late final _looks = Looks((layer) => _map.shows(layer) ? _map.opacityOf(layer) : 0);
  final _patches = <PatchKey, Patch>{};

  /// All that is drawn, apart from images that repeat. A game can set tiles beyond an infinite map.
  late var _bounds = _map.manifest.pictureBounds;

  /// Those that are on the screen, and those for which any stand-in will do.
  var _shown = <PatchKey>[], _spare = <PatchKey>[];
  var _centers = <Vec>[];
  Patch? _painting;
  var _hasHoles = false, _hasGaps = false, _wasRefreshing = false;

  /// The ids of the entities whose components draw them.
  Iterable<int> Function() takenIds = () => const [];

  /// Whether a camera is zooming out. What is spare then comes first, as it will soon be needed.
  var isRushed = false;

  bool get isInUse => _shown.isNotEmpty || _spare.isNotEmpty;
  bool get isIdle => _painting == null;

  /// Whether the player sees a hole or soon may, or the game is waiting.
  bool get isUrgent => _hasHoles || (isRushed && _hasGaps);

  /// Drops what is not needed for these sights, and starts to make what is missing or stale. Never waits.
  void update(Iterable<Sight> shown, Iterable<Sight> spare) {
    if (shown.isEmpty && spare.isEmpty && !isInUse) return;
    _followChanges();
    final (nowShown, nowSpare) = ([...shown.expand(_keysOf)], [...spare.expand(_keysOf)]);
    final isSame = _same(nowShown, _shown) && _same(nowSpare, _spare);
    _centers = [for (final sight in shown.followedBy(spare)) sight.view.center];
    _shown = nowShown;
    _spare = nowSpare;
    if (!isSame || (isIdle && _patches.values.any((patch) => patch.stale != null))) _plan();
  }

  bool covers(Sight sight) => (_patches.isNotEmpty || sight.isReduced) && _keysOf(sight).every(_isCovered);

  /// All sprites and animations are flattened in, apart from those of the entities that components have taken.
  DrawList drawListFor(Sight sight) {
    final (list, taken) = (DrawList.empty(), takenIds().toSet());
    Drawing drawingOf(MapEntity entity) => Drawing(
      entity.drawKey.style,
      entity.drawKey.style.shiftIn(sight.view),
      _map.opacityOf(entity.switchLayer),
      key: entity.drawKey,
      entity: entity,
      isTaken: taken.contains(entity.id),
    );
    for (final sheet in _reducer.sheets.all) {
      final drawing = Drawing(sheet.style, sheet.style.shiftIn(sight.view), 1, isReduced: true);
      final (area, texts) = (sight.view.shifted(drawing.shift * -1), <int, MapEntity>{});
      for (final key in _keysOn(sheet, sight)) {
        _cover(key, (patch, part) {
          texts.addAll(patch.texts);
          if (patch.quadOf(part, drawing.shift) case final quad? when part.overlaps(area)) {
            drawing.pictures.add(quad);
          }
        });
      }
      (sheet.isHigh ? list.high : list.down)
        ..add(drawing)
        ..addAll(texts.values.where((text) => _map.isThere(text) && !taken.contains(text.id)).map(drawingOf));
    }
    list.sprites.addAll(_map.drawnEntities.where((entity) => taken.contains(entity.id)).map(drawingOf));
    return list;
  }

  static bool _same(List<PatchKey> a, List<PatchKey> b) =>
      a.length == b.length && a.indexed.every((key) => key.$2 == b[key.$1]);

  void _followChanges() {
    _looks.follow({..._map.absentIds, ...takenIds()}, _patches.values);
    if (_map.whole.takeChangedPictures() case final area?) {
      _bounds = _bounds.boundingBox(area);
      for (final patch in _patches.values) {
        patch.markStale(area);
      }
    }
  }

  Iterable<PatchKey> _keysOf(Sight sight) => _reducer.sheets.all.expand((sheet) => _keysOn(sheet, sight));

  List<PatchKey> _keysOn(Sheet sheet, Sight sight) {
    final seen = sight.view.shifted(sheet.style.shiftIn(sight.view) * -1);
    final area = sheet.repeating == null ? seen.intersection(_bounds) : seen;
    final reduction = max(sight.reduction, 2), side = patchSide * reduction;
    return [
      if (area != null)
        for (var row = (area.top / side).floor(); row * side < area.bottom; row++)
          for (var column = (area.left / side).floor(); column * side < area.right; column++)
            (sheet: sheet, reduction: reduction, column: column, row: row),
    ];
  }

  bool _isCovered(PatchKey key) => _cover(key, (_, _) {});

  /// Gives the patch of [key], or the parts of those that stand in for it. Tells whether they leave no gap.
  bool _cover(PatchKey key, void Function(Patch patch, Box part) use, [Iterable<Patch>? candidates]) {
    if (_patches[key] case Patch(isReady: true) && final patch) {
      use(patch, patch.box);
      return true;
    }
    final box = key.box;
    if (key.sheet.repeating == null && !box.overlaps(_bounds)) return true;
    final near = [
      for (final patch in candidates ?? _patches.values)
        if (patch.isReady && patch.key.sheet == key.sheet && patch.box.overlaps(box)) patch,
    ];
    if (near.isEmpty) return false;
    final finest = near.reduce((a, b) => a.key.reduction < b.key.reduction ? a : b);
    if (finest.key.reduction < key.reduction) {
      return ![for (final quarter in key.quarters) _cover(quarter, use, near)].contains(false);
    }
    use(finest, box);
    return true;
  }

  void _plan() {
    final used = <Patch>{};
    List<PatchKey> gapsIn(List<PatchKey> keys) => [
      ...keys.where((key) => !_cover(key, (patch, _) => used.add(patch))),
    ];
    final (holes, gaps) = (gapsIn(_shown), gapsIn(_spare));
    _hasHoles = holes.isNotEmpty;
    _hasGaps = gaps.isNotEmpty;
    // One that is under way is finished if it will fill a part of what is missing first.
    if (_painting case Patch(isReady: false) && final patch) {
      final wanted = _hasHoles && !isRushed ? holes : [..._shown, ...gaps];
      if (wanted.any((key) => key.sheet == patch.key.sheet && patch.box.overlaps(key.box))) used.add(patch);
    }
    for (final patch in [..._patches.values.where((patch) => !used.contains(patch))]) {
      _patches.remove(patch.key)!.texture?.dispose();
    }
    if (_painting != null) return;

    final stale = used.where((patch) => patch.stale != null).map((patch) => patch.key);
    final unsharp = _shown.where((key) => !_patches.containsKey(key));
    final next =
        _nearestOf(isRushed ? gaps.where((key) => key.reduction == gaps.first.reduction) : const []) ??
        _nearestOf(holes) ??
        // They take turns, since a game may change something in every frame.
        (_wasRefreshing ? null : stale.firstOrNull) ??
        _nearestOf(gaps) ??
        _nearestOf(unsharp) ??
        stale.firstOrNull;
    if (next != null) {
      _wasRefreshing = _patches.containsKey(next);
      unawaited(_paint(_painting = _patches[next] ??= Patch(next, _looks)));
    } else if (!isInUse) {
      _reducer.dropSpare();
    }
  }

  /// To the middle of a view.
  PatchKey? _nearestOf(Iterable<PatchKey> keys) {
    double distanceOf(PatchKey key) =>
        _centers.map((center) => key.box.distanceTo(Box.fromPoints(center, center))).reduce(min);
    return keys.isEmpty ? null : keys.reduce((a, b) => distanceOf(b) < distanceOf(a) ? b : a);
  }

  Future<void> _paint(Patch patch) async {
    try {
      await _repaint(patch);
    } catch (fault, stackTrace) {
      _onFault(fault, stackTrace);
    }
    patch.isReady = true;
    _painting = null;
    _plan();
    _onProgress();
  }

  Future<void> _repaint(Patch patch) async {
    bool isWanted() => _patches[patch.key] == patch;
    final area = patch.pixels == null ? patch.withRim : patch.stale!, sheet = patch.key.sheet;
    patch.stale = null;
    final pixels = patch.pixels ?? await _pack.pacer.step<Pixels>(() => Pixels(patchSide + 2, patchSide + 2));
    final showsAnything = await _reducer.paint(
      sheet,
      area,
      patch.key.reduction,
      bounds: _bounds,
      target: pixels,
      corner: patch.withRim.topLeft,
      changeable: patch,
      isWanted: isWanted,
    );
    if (patch.dependsOnState || _map.whole.liveLayers.isNotEmpty) patch.pixels = pixels;
    if (!isWanted() || (showsAnything != true && patch.texture == null)) return;
    final texture = await Texture.make(
      Vec(pixels.width.toDouble(), pixels.height.toDouble()),
      (part, corner) => _pack.pacer.step(() => part.paste(pixels, corner)),
      upload: _upload,
      pacer: _pack.pacer,
      fade: sheet.style.ceilingFade(null),
    );
    if (!isWanted()) return texture.dispose();
    patch
      ..texture?.dispose()
      ..texture = texture;
  }
}
