import 'dart:math';

import 'package:flame/camera.dart' show FollowBehavior;
import 'package:flame/components.dart';
import 'package:flame/effects.dart' show ReadOnlyPositionProvider;
import 'package:flame/extensions.dart';
import 'package:flame/game.dart' show FlameGame;

/// The cameras that look at the world which holds [component], wherever they are outside a world.
Set<CameraComponent> camerasOn(Component component) {
  final world = component.findParent<World>();
  if (world == null) return {};
  final cameras = <CameraComponent>{};
  void search(Component parent, [Component? searched]) {
    if (parent is CameraComponent && parent.world == world) cameras.add(parent);
    if (parent is World || !parent.hasChildren) return;
    for (final child in parent.children) {
      if (child != searched) search(child);
    }
  }

  // From the inside out, since a page that is still loading is not yet among its parent's children.
  for (Component inner = world; inner.parent != null; inner = inner.parent!) {
    search(inner.parent!, inner);
  }
  // The same holds for a camera that the game has just been given.
  if (component.findGame()?.camera case final camera? when camera.parent != null) search(camera);
  return cameras;
}

/// What [camera] shows, in the coordinates of [component]. With no camera, the game's canvas.
Rect viewOf(CameraComponent? camera, PositionComponent component) {
  final canvas = component.findGame()!.canvasSize;
  if (camera != null && !camera.viewfinder.isLoaded) {
    // While the game loads, the viewfinder has not yet been fitted to the viewport. These calls do that.
    if (camera.viewport.size.isZero()) camera.viewport.onGameResize(canvas);
    camera.viewfinder
      ..onGameResize(camera.viewport.size)
      ..anchor = camera.viewfinder.anchor;
  }
  final seen = camera?.visibleWorldRect ?? canvas.toRect();
  if (_isAtOrigin(component)) return seen;
  return RectExtension.getBounds([
    for (final corner in [seen.topLeft, seen.topRight, seen.bottomLeft, seen.bottomRight])
      component.absoluteToLocal(corner.toVector2()),
  ]);
}

bool _isAtOrigin(PositionComponent component) =>
    component.transformMatrix.isIdentity() && component.findParent<PositionComponent>() == null;

/// How long one unit of [component] is on the game's canvas.
double zoomOf(CameraComponent? camera, PositionComponent component) {
  final scale = component.absoluteScale, own = max(scale.x.abs(), scale.y.abs());
  if (camera == null) return own;
  // Forge2D's viewfinder leaves a part of its scale out of its `zoom`.
  return own * camera.viewfinder.transform.scale.x * camera.viewport.size.x / camera.viewport.virtualSize.x;
}

Iterable<Object> followedBy(CameraComponent camera) =>
    camera.viewfinder.children.whereType<FollowBehavior>().map((behavior) => behavior.target);

/// With `ParentIsA`, asking for a parent that is not there throws.
Component? parentOf(Component component) {
  try {
    return component.parent;
  } on TypeError {
    return null;
  }
}

/// `findGame` would not do, since `HasGameReference` remembers a game that it has left.
bool isInGame(Component component) => switch (parentOf(component)) {
  final parent? => isInGame(parent),
  null => component is FlameGame,
};

/// Such as Forge2D's `BodyComponent`, which has no position until it has loaded.
bool isBody(Component component) => component is ReadOnlyPositionProvider && component is! PositionComponent;

/// Where [component] is, in the coordinates of [map], if it can tell.
Vector2? positionIn(PositionComponent map, Object component) => switch (component) {
  PositionComponent() when parentOf(component) == map || !isInGame(component) => component.position,
  PositionComponent() => map.absoluteToLocal(component.absolutePosition),
  Component(isLoaded: false) => null,
  ReadOnlyPositionProvider(:final position) => map.absoluteToLocal(position),
  _ => null,
};

/// Where the [cameras] are likely to look in their first frame, apart from where they look now: at what they
/// follow, or if none was aimed, at one of the first actors.
Iterable<Vector2> likelyTargets(PositionComponent map, Set<CameraComponent> cameras) {
  final followed = cameras.expand(followedBy);
  final isAimed = followed.isNotEmpty || cameras.any((camera) => !camera.viewfinder.position.isZero());
  final actors = map.children
      .followedBy(map.findParent<World>()?.children ?? const [])
      .where((it) => it != map);
  final targets = isAimed ? followed : actors.cast<Object>();
  return targets.map((target) => positionIn(map, target)).nonNulls.take(3);
}
