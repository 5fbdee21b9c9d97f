import 'draw_list.dart';
import 'geometry.dart';
import 'objects.dart';
import 'pixels.dart';
import 'reducer.dart';
import 'sheets.dart';
import 'textures.dart';

/// A patch has this many pixels each way, and one more all round for a filter to sample.
const patchSide = 256;

/// Patches lie on a grid from 0,0 of their sheet's own space.
typedef PatchKey = ({Sheet sheet, int reduction, int column, int row});

extension PatchGrid on PatchKey {
  /// In the map's pixels.
  Box get box {
    final side = patchSide.toDouble() * reduction;
    return Box(column * side, row * side, side, side);
  }

  /// The four of the next finer reduction that make it up.
  List<PatchKey> get quarters => [
    for (var at = 0; at < 4; at++)
      (sheet: sheet, reduction: reduction ~/ 2, column: 2 * column + at % 2, row: 2 * row + at ~/ 2),
  ];
}

/// The state of the game that patches show.
class Looks {
  Looks(this._currentOpacityOf);

  final double Function(int switchLayer) _currentOpacityOf;

  /// Of the layers that a patch has asked about.
  final _opacities = <int, double>{};

  /// The ids of the entities whose sprites are left out.
  var _absent = <int>{};

  /// Takes over the state as it is now, and marks what that makes stale.
  void follow(Set<int> absent, Iterable<Patch> patches) {
    final ids = {...absent.difference(_absent), ..._absent.difference(absent)};
    final layers = [..._opacities.keys.where((layer) => _opacities[layer] != _currentOpacityOf(layer))];
    _absent = absent;
    layers.forEach(_opacities.remove);
    if (ids.isEmpty && layers.isEmpty) return;
    for (final patch in patches) {
      ids.map(patch._entityAreas.remove).nonNulls.forEach(patch.markStale);
      layers.map(patch._layerAreas.remove).nonNulls.forEach(patch.markStale);
    }
  }
}

/// A square of one sheet at one reduction.
class Patch implements Changeable {
  Patch(this.key, this._looks) : box = key.box {
    stale = withRim;
  }

  final PatchKey key;
  final Box box;
  final Looks _looks;
  late final Box withRim = box.grown(const Vec(1, 1) * key.reduction);

  /// Whether it has been painted once. It has no [texture] if it is all clear.
  var isReady = false;
  Texture? texture;

  /// Kept only if a game can change them.
  Pixels? pixels;

  /// What must be painted again, in whole pixels of the patch.
  Box? stale;

  /// By id.
  final texts = <int, MapEntity>{};
  final _layerAreas = <int, Box>{}, _entityAreas = <int, Box>{};

  bool get dependsOnState => _layerAreas.isNotEmpty || _entityAreas.isNotEmpty;

  void markStale(Box area) {
    if (!area.overlaps(withRim)) return;
    final Box(:left, :top, :right, :bottom) = area.intersection(withRim)!.scaled(1 / key.reduction);
    final rounded = Box.fromPoints(
      Vec(left.floorToDouble(), top.floorToDouble()),
      Vec(right.ceilToDouble(), bottom.ceilToDouble()),
    ).scaled(key.reduction.toDouble());
    stale = stale?.boundingBox(rounded) ?? rounded;
  }

  /// For a [part] of the patch, which parallax moves by [shift].
  Quad? quadOf(Box part, Vec shift) => switch (texture) {
    null => null,
    final texture => Quad.reduced(
      texture,
      part.shifted(withRim.topLeft * -1).scaled(1 / key.reduction),
      part.topLeft + shift,
      key.reduction,
    ),
  };

  @override
  double opacityOf(int switchLayer, Box area) {
    _layerAreas[switchLayer] = _layerAreas[switchLayer]?.boundingBox(area) ?? area;
    return _looks._opacities[switchLayer] ??= _looks._currentOpacityOf(switchLayer);
  }

  @override
  bool showsEntity(int id, Box area) {
    _entityAreas[id] = _entityAreas[id]?.boundingBox(area) ?? area;
    return !_looks._absent.contains(id);
  }

  @override
  void addText(MapEntity entity) => texts[entity.id] ??= entity;
}
