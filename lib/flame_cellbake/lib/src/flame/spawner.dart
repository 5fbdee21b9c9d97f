import 'package:flame/components.dart';

/// Keeps one component under a parent for each thing that is awake.
class Spawner<T> {
  Spawner(this._parent, this._build);

  final Component _parent;
  final Component? Function(T thing) _build;
  final _components = <T, Component?>{};

  Component? operator [](T thing) => _components[thing];

  void follow(Iterable<T> awake) {
    final stillAwake = awake.toSet();
    for (final thing in [..._components.keys.where((thing) => !stillAwake.contains(thing))]) {
      _components.remove(thing)?.removeFromParent();
    }
    for (final thing in stillAwake.where((thing) => !_components.containsKey(thing))) {
      final component = _components[thing] = _build(thing);
      if (component != null) _parent.add(component);
    }
  }
}
