/// A pack that is missing, damaged or too new. The message says what to do.
class CellbakeException implements Exception {
  const CellbakeException(this.asset, this.message);

  const CellbakeException.damaged(this.asset, String cause)
    : message = 'the pack is damaged ($cause). Bake it again with `cellbake build --pack`.';

  /// The pack's path, as `pubspec.yaml` would list it.
  final String asset;
  final String message;

  @override
  String toString() => 'CellbakeException: $asset: $message';
}

/// The readers report bad data as a [FormatException], and their caller adds the name of the asset.
void require(bool condition, String fault) {
  if (!condition) throw FormatException(fault);
}
