import 'package:flame/components.dart';
import 'package:flame_cellbake/flame_cellbake.dart';

/// A wall that is further than this from its body, in metres, has jumped there and must push nothing.
const _longestGlide = 1;

/// When a wall's body is made, moved and destroyed, for either API of Forge2D.
// Not a BodyComponent, which makes its body on loading: that would stay if the wall slept before it was mounted.
abstract class ChainComponent extends Component implements FollowsWall {
  ChainComponent(this.wall);

  final MapWall wall;
  late var _poseOfBody = wall.pose;
  var _hasMoved = false, _isKinematic = false;

  /// All bodies start at the origin, so that both sides of a cut are rounded alike. [chain] may be empty.
  void createBody(List<Vector2> chain, {required bool isKinematic});
  void destroyBody();
  Vector2 get bodyPosition;
  set bodyVelocity(Vector2 velocity);

  @override
  void onMount() {
    super.onMount();
    _create();
  }

  @override
  void onWallMoved() => _hasMoved = true;

  /// A body that is given a velocity carries what stands on it, and one that is put in place does not.
  @override
  void update(double dt) {
    if (!_hasMoved || dt <= 0) return;
    final gap = (wall.pose.shift - _poseOfBody.shift).toVector2() - bodyPosition;
    if (_isKinematic && wall.pose.axes == _poseOfBody.axes && gap.length < _longestGlide) {
      bodyVelocity = gap / dt;
    } else {
      destroyBody();
      _create();
    }
  }

  @override
  void onRemove() {
    destroyBody();
    super.onRemove();
  }

  void _create() {
    _poseOfBody = wall.pose;
    _isKinematic = _hasMoved;
    createBody([for (final point in wall.chain) point.toVector2()], isKinematic: _isKinematic);
  }
}
