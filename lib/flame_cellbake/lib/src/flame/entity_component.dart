import 'dart:math';
import 'dart:ui';

import 'package:flame/components.dart';

import '../core/geometry.dart';
import '../core/objects.dart';
import '../core/residents.dart';
import 'cellbake_component.dart';
import 'conversions.dart';
import 'views.dart';

/// Makes the component for an entity that wakes, or none. The map removes it when the entity sleeps.
typedef EntityBuilder = Component? Function(MapEntity entity);

/// An entity that draws its own picture or text from Tiled, so that it can move, turn and fade.
///
/// When a builder returns one, the entity's picture and walls go where it goes, and are gone when it is removed.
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

  /// In Flame's coarser numbers.
  late final _restBottom = PositionComponent(position: entity.position, size: entity.size).toRect().bottom;

  /// The sprite's own foot, which moves with the component.
  @override
  double get footY {
    final foot = entity.drawKey.footY / ancestor.pixelsPerUnit;
    return (foot.isFinite ? foot : entity.box.bottom) + toRect().bottom - _restBottom;
  }

  @override
  void render(Canvas canvas) {
    if (isVisible) ancestor.renderEntity(canvas, entity, paint);
  }
}

/// Builds the components of entities as children of a map.
class ComponentHost implements EntityHost<Component> {
  ComponentHost(this._map);

  final CellbakeComponent _map;

  EntityBuilder? _builderOf(MapEntity entity) =>
      _map.builders[entity.name] ?? _map.builders[entity.className] ?? _map.builders['*'];

  @override
  bool hasBuilder(MapEntity entity) => _builderOf(entity) != null;

  @override
  Component? build(MapEntity entity) {
    final component = _builderOf(entity)?.call(entity);
    if (component != null) _map.add(component);
    return component;
  }

  @override
  void remove(Component component) {
    // Forge2D makes a body on loading, and destroys it only if its component was mounted.
    if (isBody(component) && _map.isMounted && !component.isMounted) {
      component.mounted.then((_) => component.removeFromParent());
    } else {
      component.removeFromParent();
    }
  }

  @override
  bool wasRemoved(Component component) => parentOf(component) == null;

  @override
  Vec? positionOf(Component component) => switch (positionIn(_map, component)) {
    final position? => vecOf(position),
    null => null,
  };

  @override
  bool carriesEntity(Component component) => component is EntityComponent;

  @override
  Pose poseOf(Component component) {
    final EntityComponent(:entity, :angle, :scale, :anchor, :size) = component as EntityComponent;
    final (across, down) = (Vec(cos(angle), sin(angle)) * scale.x, Vec(-sin(angle), cos(angle)) * scale.y);
    final corner = positionOf(component)! - across * (anchor.x * size.x) - down * (anchor.y * size.y);
    return Pose(across, down, corner - vecOf(entity.position));
  }
}
