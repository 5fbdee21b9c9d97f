import 'package:flame/components.dart';
import 'package:flame/extensions.dart';

/// The cameras of the game that look at the world which holds [component].
Iterable<CameraComponent> camerasOn(Component component) {
  final world = component.findParent<World>();
  final cameras = component.findGame()?.children.whereType<CameraComponent>() ?? const [];
  return cameras.where((camera) => world != null && camera.world == world);
}

/// What [camera] shows, in the coordinates of [component]. With no camera, the game's canvas.
Rect viewOf(CameraComponent? camera, PositionComponent component) {
  if (camera != null && !camera.viewfinder.isLoaded) {
    // While the game loads, the viewfinder has not yet been fitted to the viewport. These two do that.
    camera.viewfinder
      ..onGameResize(camera.viewport.size)
      ..anchor = camera.viewfinder.anchor;
  }
  final seen = camera?.visibleWorldRect ?? component.findGame()!.canvasSize.toRect();
  return RectExtension.getBounds([
    for (final corner in [seen.topLeft, seen.topRight, seen.bottomLeft, seen.bottomRight])
      component.absoluteToLocal(corner.toVector2()),
  ]);
}
