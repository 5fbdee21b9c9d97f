import 'dart:convert';

import 'errors.dart';
import 'json.dart';
import 'saved_tiles.dart';

const _version = 1;

/// What a game has changed in its maps: switches, faded layers, dismissed entities and tiles.
///
/// It names layers by their paths and entities by their ids, so it still fits after a map is baked again.
class CellbakeState {
  CellbakeState();

  /// Takes what [toJson] gave, or throws a [FormatException].
  CellbakeState.fromJson(Map<String, Object?> saved) {
    final json = Json(saved);
    require(json.get<int>('version') <= _version, 'a newer flame_cellbake saved this state');
    final maps = json.object('maps');
    for (final name in maps.keys) {
      _maps[name] = MapState._fromJson(maps.object(name));
    }
  }

  final _maps = <String, MapState>{};

  /// For `jsonEncode`.
  Map<String, Object?> toJson() => {
    'version': _version,
    'maps': {for (final MapEntry(:key, :value) in _maps.entries) key: value._toJson()},
  };
}

/// An extension, so that a game does not see these among the members of the class.
extension StateOfMap on CellbakeState {
  MapState of(String fileName) => _maps[fileName] ??= MapState();
}

/// The changes to one map.
class MapState {
  MapState();

  MapState._fromJson(Json json) {
    final (switched, faded) = (json.object('switches'), json.object('opacities'));
    switches.addAll({for (final path in switched.keys) path: switched.get(path)});
    opacities.addAll({for (final path in faded.keys) path: faded.get<num>(path).toDouble().clamp(0, 1)});
    dismissed.addAll(json.list('dismissed'));
    final changes = readChanges(base64Decode(json.get('tiles')));
    tiles = () => changes;
  }

  /// By the paths of layers.
  final switches = <String, bool>{};
  final opacities = <String, double>{};
  final dismissed = <int>{};

  /// The map that is being played puts its own here, so that changes are listed only when they are needed.
  List<TileChange> Function() tiles = () => const [];

  Map<String, Object?> _toJson() => {
    'switches': {...switches},
    'opacities': {...opacities},
    'dismissed': [...dismissed],
    'tiles': base64Encode(writeChanges(tiles())),
  };
}
