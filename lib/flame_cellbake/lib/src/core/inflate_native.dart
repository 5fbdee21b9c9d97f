import 'dart:io';
import 'dart:typed_data';

/// Unpacks raw deflate, a chunk at a time. Bad data gives a [FormatException].
Stream<List<int>> inflate(Uint8List packed) async* {
  final filter = RawZLibFilter.inflateFilter(raw: true)..process(packed, 0, packed.length);
  for (var chunk = filter.processed(); chunk != null; chunk = filter.processed()) {
    yield chunk;
  }
}
