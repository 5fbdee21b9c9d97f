/// The walls of a cellbake map for flame_forge2d 0.20, which is built on Box2D 3, and all of `flame_cellbake`.
library;

import 'package:flame_forge2d/flame_forge2d.dart';

import 'src/chain_component.dart';

export 'package:flame_cellbake/flame_cellbake.dart';

/// A wall as two chains with their ghost vertices, one for each side.
///
/// ```dart
/// CellbakeComponent.load('cave.cellpack', pixelsPerUnit: 32, wallBuilder: WallBody.new);
/// ```
///
/// It is the `other` in a body's `beginContact`. The map must stand unscaled at the world's origin.
class WallBody extends ChainComponent {
  WallBody(super.wall, {this.friction = 0.2, this.restitution = 0, this.filter});

  final double friction, restitution;
  final Filter? filter;

  /// Valid while this is mounted. It is static, until its entity moves.
  late Body body;

  @override
  void createBody(List<Vector2> chain, {required bool isKinematic}) {
    final type = isKinematic ? BodyType.kinematic : BodyType.static;
    body = findParent<Forge2DWorld>()!.createBody(BodyDef(type: type, userData: this));
    if (chain.isEmpty) return;
    final materials = [SurfaceMaterial(friction: friction, restitution: restitution)];
    for (final points in [
      chain,
      [...chain.reversed],
    ]) {
      body.createChain(
        ChainDef(points: points, materials: materials, filter: filter, enableSensorEvents: true),
      );
    }
  }

  @override
  void destroyBody() => findParent<Forge2DWorld>()!.destroyBody(body);

  @override
  Vector2 get bodyPosition => body.position;

  @override
  set bodyVelocity(Vector2 velocity) => body.linearVelocity = velocity;
}
