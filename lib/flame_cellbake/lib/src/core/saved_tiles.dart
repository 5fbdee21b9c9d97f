// The bytes in which changes to live layers are saved, the same as the C++ loader's. docs/format.md has them.
import 'dart:collection';
import 'dart:typed_data';

import 'errors.dart';
import 'leb128.dart';
import 'live_layers.dart';
import 'tile_grid.dart';
import 'tiles.dart';

const _mark = 'cbt', _version = 1;

/// A place that has another tile than the baked one, or none. `earlier` counts the layers of the same path that
/// come before its own and have that place.
typedef TileChange = ({String path, int earlier, Place place, TileId? tile});

List<TileChange> changesOf(List<LiveLayer> layers) => [
  for (final (index, live) in layers.indexed)
    for (final place in [
      ...live.changes.keys,
    ]..sort((a, b) => a.column != b.column ? a.column - b.column : a.row - b.row))
      (
        path: live.layer.path,
        earlier: layers
            .take(index)
            .where((other) => other.layer.path == live.layer.path && other.holds(place))
            .length,
        place: place,
        tile: live.numberAt(place) == 0 ? null : live.stock[live.numberAt(place) - 1].tile,
      ),
];

int _byPath((String, int) a, (String, int) b) => a.$1 != b.$1 ? a.$1.compareTo(b.$1) : a.$2 - b.$2;

Uint8List writeChanges(List<TileChange> changes) {
  final (tiles, byLayer) = (<TileId, int>{}, SplayTreeMap<(String, int), List<TileChange>>(_byPath));
  for (final change in changes) {
    (byLayer[(change.path, change.earlier)] ??= []).add(change);
  }
  for (final tile in byLayer.values.expand((changes) => changes).map((change) => change.tile).nonNulls) {
    tiles[tile] ??= tiles.length + 1;
  }
  final bytes = BytesBuilder()
    ..add(_mark.codeUnits)
    ..addNumber(_version)
    ..addNumber(tiles.length);
  for (final tile in tiles.keys) {
    bytes
      ..addText(tile.tileset)
      ..addNumber(tile.id)
      ..addNumber(tile.flips);
  }
  bytes.addNumber(byLayer.length);
  for (final MapEntry(key: (path, earlier), value: changes) in byLayer.entries) {
    bytes
      ..addText(path)
      ..addNumber(earlier)
      ..addNumber(changes.length);
    var last = const Place(0, 0);
    for (final TileChange(:place, :tile) in changes) {
      bytes
        ..addSigned(place.column - last.column)
        ..addSigned(place.row - last.row)
        ..addNumber(tiles[tile] ?? 0);
      last = place;
    }
  }
  return bytes.takeBytes();
}

/// Throws a [FormatException].
List<TileChange> readChanges(Uint8List bytes) {
  require(String.fromCharCodes(bytes.take(_mark.length)) == _mark, 'the saved tiles are damaged');
  final reader = NumberReader(bytes, _mark.length);
  require(reader.take() == _version, 'a newer flame_cellbake saved these tiles');
  final tiles = [
    null,
    for (var left = reader.take(); left > 0; left--)
      TileId(reader.takeText(), reader.take(), flips: reader.take(15)),
  ];
  final changes = <TileChange>[];
  for (var layersLeft = reader.take(); layersLeft > 0; layersLeft--) {
    final (path, earlier) = (reader.takeText(), reader.take());
    var place = const Place(0, 0);
    for (var left = reader.take(); left > 0; left--) {
      place += Place(reader.takeSigned(), reader.takeSigned());
      changes.add((path: path, earlier: earlier, place: place, tile: tiles[reader.take(tiles.length - 1)]));
    }
  }
  require(reader.isDone, 'the saved tiles are damaged');
  return changes;
}
