import 'dart:math';

import 'geometry.dart';

/// Below this scale a view is drawn from reduced pictures.
const _leastFullScale = 0.5;
const _mostHalvings = 24;

/// How many of the map's pixels go along one of a picture's, at [scale] screen pixels for each of the map's.
int reductionFor(double scale) =>
    scale < _leastFullScale ? 1 << min(-log(scale) / ln2, _mostHalvings).round() : 1;

/// What one camera shows. All positions are in pixels.
class Sight {
  Sight(this.view, {this.scale = 1, this.leastScale, this.target, this.camera})
    : reduction = reductionFor(scale);

  final Box view;

  /// Screen pixels for each of the map's.
  final double scale;
  final int reduction;

  /// How far the game may zoom out, if it has said so.
  final double? leastScale;

  /// What the camera follows.
  final Vec? target;

  /// Tells one camera from another, from frame to frame.
  final Object? camera;

  bool get isReduced => reduction > 1;

  /// Where a reduced view keeps the objects awake: as much round its target as a full-size one can show.
  Box? get areaRoundTarget => isReduced && target != null ? _viewAt(_leastFullScale, target!) : null;

  /// What stands in when the camera moves or zooms out a little.
  Sight get wider => _zoomedTo(scale / 2);

  /// What stands in at any zoom down to [least], with room to move.
  Sight? widestFor(double? least) =>
      least != null && least < scale ? _zoomedTo(0.8 * min(least, _leastFullScale)) : null;

  /// The same in patches half as wide. Made from the middle outwards, those keep ahead of a zoom under way,
  /// where the first of the wider ones would come too late.
  Sight? onTheWayTo(double? least) => switch (widestFor(least)) {
    null => null,
    final widest => Sight(widest.view, scale: 2 * widest.scale),
  };

  /// For a place where the game is about to play.
  Sight movedTo(Box view) => Sight(view, scale: scale, leastScale: leastScale, target: view.center);

  Sight _zoomedTo(double scale) => Sight(_viewAt(scale, view.center), scale: scale);

  Box _viewAt(double scale, Vec center) =>
      Box.fromPoints(center, center).grown(Vec(view.width, view.height) * (this.scale / scale / 2));
}
