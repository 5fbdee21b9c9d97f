import 'dart:ui';

import 'package:flame/game.dart';
import 'package:flame_cellbake/src/flame/painter.dart';
import 'package:flutter/widgets.dart' hide Matrix4;
import 'package:flutter_test/flutter_test.dart';

void main() {
  testWidgets('a widget that scales the game counts as zoom', (tester) async {
    final game = FlameGame();
    await tester.pumpWidget(Transform.scale(scale: 1.37, child: GameWidget(game: game)));
    while (!game.isAttached) {
      await tester.pump();
    }
    final density = PlatformDispatcher.instance.implicitView!.devicePixelRatio;
    expect(screenTransformOf(game).storage[0], closeTo(1.37 * density, 1e-5));
  });
}
