// For flame_forge2d 0.19.
import 'package:flame_cellbake_forge2d/flame_cellbake_forge2d.dart';
import 'package:flame_forge2d/flame_forge2d.dart';

import 'scenes.dart';

void main() => testWalls(
  newGame: () => Forge2DGame(zoom: pixelsPerMetre),
  newWall: WallBody.new,
  newBody: (position, {isBox = false, friction = 0}) => BodyComponent(
    bodyDef: BodyDef(type: BodyType.dynamic, position: position),
    fixtureDefs: [
      FixtureDef(
        isBox ? (PolygonShape()..setAsBoxXY(radius, radius)) : (CircleShape()..radius = radius),
        friction: friction,
      ),
    ],
  ),
  countBodies: (world) => world.physicsWorld.bodies.length,
);
