import 'dart:ui';

import 'package:flame/components.dart';

import '../core/objects.dart';
import 'cellbake_component.dart';
import 'conversions.dart';

/// An entity that draws its own picture from Tiled, so that it can move, turn and fade.
///
/// When a builder returns one, the map leaves the entity's sprite to it.
class EntityComponent extends PositionComponent
    with HasAncestor<CellbakeComponent>, HasPaint
    implements HasFoot {
  EntityComponent(this.entity, {super.children, super.priority, super.key})
    : super(position: entity.position, size: entity.size) {
    isVisible = !entity.isHidden;
  }

  final MapEntity entity;

  /// Whether the picture is drawn. It starts as in Tiled.
  late bool isVisible;

  /// The sprite's own foot, which moves with the component.
  @override
  double get footY {
    final foot = entity.sprite == null ? entity.box.bottom : entity.sprite!.footY / ancestor.pixelsPerUnit;
    return toRect().bottom + foot - entity.box.bottom;
  }

  @override
  void render(Canvas canvas) {
    if (isVisible) ancestor.renderEntity(canvas, entity, paint);
  }
}
