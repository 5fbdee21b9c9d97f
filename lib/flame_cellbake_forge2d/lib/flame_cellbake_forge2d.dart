/// The walls of a cellbake map as Forge2D chains, and all of `flame_cellbake`.
library;

import 'package:flame/components.dart';
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flame_forge2d/flame_forge2d.dart';

export 'package:flame_cellbake/flame_cellbake.dart';

/// A wall as a static chain with its ghost vertices, which blocks from both sides.
///
/// ```dart
/// CellbakeComponent.load('cave.cellpack', pixelsPerUnit: 32, wallBuilder: WallBody.new);
/// ```
///
/// It is the `other` in a body's `beginContact`. The map must stand unscaled at the world's origin.
// Not a BodyComponent, which makes its body on loading: that would stay if the wall slept before it was mounted.
class WallBody extends Component {
  WallBody(this.wall, {this.friction = 0.2, this.restitution = 0, this.filter});

  final MapWall wall;
  final double friction, restitution;
  final Filter? filter;

  /// Valid while this is mounted.
  late Body body;

  @override
  void onMount() {
    super.onMount();
    final chain = [for (final point in wall.chain) point.toVector2()];
    final shape = ChainShape()
      ..createChain(chain.sublist(1, chain.length - 1))
      ..prevVertex = chain.first
      ..nextVertex = chain.last;
    // All walls stand at the origin, so that both sides of a cut are rounded alike.
    body = findParent<Forge2DWorld>()!.createBody(BodyDef(userData: this))
      ..createFixture(FixtureDef(shape, friction: friction, restitution: restitution, filter: filter));
  }

  @override
  void onRemove() {
    body.world.destroyBody(body);
    super.onRemove();
  }
}
