name: flame_cellbake
description: Streams Tiled maps that cellbake has baked, in the Flame game engine.
version: 0.3.0
publish_to: none

environment:
  sdk: ">=3.11.0 <4.0.0"
  flutter: ">=3.41.0"

dependencies:
  flame: ^1.38.0
  flutter:
    sdk: flutter

dev_dependencies:
  flame_test: ^2.3.0
  flutter_test:
    sdk: flutter
