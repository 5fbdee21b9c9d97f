name: flame_cellbake_example
description: A walk on cellbake's sample island.
publish_to: none

environment:
  sdk: ">=3.11.0 <4.0.0"

dependencies:
  flame: ^1.38.0
  flame_cellbake:
    path: ..
  flutter:
    sdk: flutter

flutter:
  assets:
    - assets/maps/
