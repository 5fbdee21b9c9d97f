/// The walls of a cellbake map for flame_forge2d 0.19, and all of `flame_cellbake`.
/// For 0.20 and later, import `box2d3.dart` in its place.
library;

import 'package:flame_forge2d/flame_forge2d.dart';

import 'src/chain_component.dart';

export 'package:flame_cellbake/flame_cellbake.dart';

/// A wall as a chain with its ghost vertices, which blocks from both sides.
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
    final shape = ChainShape()..createChain(chain.sublist(1, chain.length - 1));
    // At a true end this engine needs no ghost, and one that turns back would pull a box through.
    if (wall.isClosed || wall.before != null) shape.prevVertex = chain.first;
    if (wall.isClosed || wall.after != null) shape.nextVertex = chain.last;
    body.createFixture(FixtureDef(shape, friction: friction, restitution: restitution, filter: filter));
  }

  @override
  void destroyBody() => body.world.destroyBody(body);

  @override
  Vector2 get bodyPosition => body.position;

  @override
  set bodyVelocity(Vector2 velocity) => body.linearVelocity = velocity;
}
