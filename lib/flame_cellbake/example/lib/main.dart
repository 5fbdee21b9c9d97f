// A walk on the sample island, with the arrow keys or a tap, and a minimap. F1 shows the debug view.
// docs/flame.md says how to bake the island and run this.
import 'package:flame/events.dart';
import 'package:flame/game.dart';
import 'package:flame_cellbake/flame_cellbake.dart';
import 'package:flutter/services.dart';
import 'package:flutter/widgets.dart';

import 'chest.dart';
import 'minimap.dart';
import 'walker.dart';

void main() => runApp(GameWidget(game: IslandGame()));

class IslandGame extends FlameGame with KeyboardEvents, TapCallbacks {
  late final CellbakeComponent map;
  late final Walker walker;

  /// A sleeping entity has no component, so the game remembers for it.
  final openedChests = <int>{};

  /// The layers that the zones under the walker have switched, with the state that each was given.
  var _switched = <String, bool>{};

  @override
  Future<void> onLoad() async {
    map = await CellbakeComponent.load('island.cellpack', builders: {'chest': Chest.new});
    walker = Walker(map.findEntity('spawn')!.position);
    world.add(map..add(walker));
    await map.loaded;
    camera
      ..viewfinder.zoom = 1.5
      ..follow(walker, snap: true);
    add(Minimap(world, map.bounds));
  }

  /// The island's triggers name the layer that each `hides` or `shows`: the roof, the gate and the bridge.
  @override
  void update(double dt) {
    super.update(dt);
    final switched = {
      for (final zone in map.zonesAt(walker.position)) ...{
        ?zone.properties.getValue<String>('hides'): false,
        ?zone.properties.getValue<String>('shows'): true,
      },
    };
    _switched.forEach((layer, on) => map.switchLayer(layer, on: switched[layer] ?? !on));
    switched.forEach((layer, on) => map.switchLayer(layer, on: on));
    _switched = switched;
  }

  @override
  KeyEventResult onKeyEvent(KeyEvent event, Set<LogicalKeyboardKey> keysPressed) {
    if (event is KeyDownEvent && event.logicalKey == LogicalKeyboardKey.f1) map.debugMode = !map.debugMode;
    double held(LogicalKeyboardKey key) => keysPressed.contains(key) ? 1 : 0;
    walker.heading.setValues(
      held(LogicalKeyboardKey.arrowRight) - held(LogicalKeyboardKey.arrowLeft),
      held(LogicalKeyboardKey.arrowDown) - held(LogicalKeyboardKey.arrowUp),
    );
    walker.path.clear();
    return KeyEventResult.handled;
  }

  @override
  void onTapDown(TapDownEvent event) => walker.walkTo(camera.globalToLocal(event.canvasPosition));
}
