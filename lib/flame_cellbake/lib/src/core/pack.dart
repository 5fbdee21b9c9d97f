import 'dart:convert';
import 'dart:typed_data';

import 'errors.dart';
import 'json.dart';
import 'manifest.dart';
import 'pacer.dart';
import 'recent_cache.dart';
import 'zip.dart';

const _newestFormat = 1, _packVersion = 2;

bool _isOfWholeMap(String file) => file == 'all.walls' || file.endsWith('.places') || file.endsWith('.tiles');

/// A `.cellpack` file. Opening one unpacks only its manifest and its [wholeMapFiles].
class Pack {
  Pack._(this.asset, this._zip, this._files, this.manifest, this.pacer);

  /// Throws a [CellbakeException] that names [asset].
  static Future<Pack> open(String asset, Uint8List bytes, {double pixelsPerUnit = 1, Pacer? pacer}) async {
    pacer ??= Pacer();
    try {
      final zip = Zip(bytes);
      final json = Json({
        'manifest': jsonDecode(utf8.decode(await zip.read('manifest.json', pacer))),
      }).object('manifest');
      if (json.get<int>('format') > _newestFormat || json.get<int>('pack') > _packVersion) {
        throw CellbakeException(
          asset,
          'a newer cellbake made this pack. Run `flutter pub upgrade`; if pubspec.yaml gives this package '
          'a `ref`, raise that first.',
        );
      }
      require(json.get<int>('pack') == _packVersion, '"pack" is not valid');
      final pack = Pack._(
        asset,
        zip,
        json.object('files'),
        Manifest(json, pixelsPerUnit: pixelsPerUnit),
        pacer,
      );
      for (final file in pack.inStoredOrder(pack._files.keys.where(_isOfWholeMap))) {
        pack.wholeMapFiles[file] = await pack.read(file);
      }
      return pack;
    } on FormatException catch (fault) {
      if ('PK'.startsWith(String.fromCharCodes(bytes.take(2)))) {
        throw CellbakeException.damaged(asset, fault.message);
      }
      throw CellbakeException(
        asset,
        'this is not a pack. Bake one with `cellbake build --pack`. If it is in Git LFS, run `git lfs pull`. '
        'On the web, check that the server has the file.',
      );
    }
  }

  final String asset;
  final Manifest manifest;

  /// All reading of this pack goes at its pace.
  final Pacer pacer;

  /// The walls and the live layers, about which a game asks without waiting.
  final wholeMapFiles = <String, Uint8List>{};
  final Zip _zip;
  final Json _files;

  late final _bundles = RecentCache(
    (int number) => _zip.read('$number.bin', pacer),
    (bytes) => bytes.length,
    limit: 2 << 20,
  );

  bool isSameAs(Pack other) => crc32(_zip.directory) == crc32(other._zip.directory);

  Iterable<String> get fileNames => _files.keys;
  late final fileCount = fileNames.length;

  bool has(String file) => _files.has(file);

  /// Throws a [FormatException] when the file is missing or damaged.
  Future<Uint8List> read(String file) async {
    require(has(file), '$file is missing');
    final [number, offset, length] = _files.list<int>(file, length: 3);
    final bundle = _bundles.ifLoaded(number) ?? await _bundles[number];
    require(offset >= 0 && length >= 0 && offset + length <= bundle.length, '$file lies outside its bundle');
    return Uint8List.sublistView(bundle, offset, offset + length);
  }

  /// Read in this order, each bundle is unpacked once.
  List<String> inStoredOrder(Iterable<String> files) {
    final bundles = {for (final file in files) file: has(file) ? _files.list<int>(file, length: 3).first : 0};
    return [...files]..sort((a, b) => bundles[a]! - bundles[b]!);
  }

  void dropBundles() => _bundles.clear();
}
