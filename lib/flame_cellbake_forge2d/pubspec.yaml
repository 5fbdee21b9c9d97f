name: flame_cellbake_forge2d
description: The walls of a cellbake map as Forge2D chains.
version: 0.3.0
publish_to: none

environment:
  sdk: ">=3.11.0 <4.0.0"
  flutter: ">=3.41.0"

dependencies:
  flame: ^1.38.0
  flame_cellbake:
    path: ../flame_cellbake
  flame_forge2d: ">=0.19.3 <0.21.0"
  flutter:
    sdk: flutter

dev_dependencies:
  flame_test: ^2.3.0
  flutter_test:
    sdk: flutter
