// For flame_forge2d 0.20.
import 'package:flame_cellbake_forge2d/box2d3.dart';
import 'package:flame_forge2d/flame_forge2d.dart';

import 'scenes.dart';

void main() => testWalls(
  newGame: () => Forge2DGame(metersToPixels: pixelsPerMetre),
  newWall: WallBody.new,
  newBody: (position, {isBox = false, friction = 0}) => BodyComponent(
    bodyDef: BodyDef(type: BodyType.dynamic, position: position),
    shapeSpecs: [
      ShapeSpec(
        isBox ? Polygon.square(radius) : Circle(radius: radius),
        ShapeDef(material: SurfaceMaterial(friction: friction)),
      ),
    ],
  ),
  countBodies: (world) => world.bodies.length,
);
