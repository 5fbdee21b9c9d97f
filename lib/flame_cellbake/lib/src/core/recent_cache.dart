/// Keeps what was loaded last, up to a sum of sizes.
class RecentCache<K, T> {
  RecentCache(this._load, this._sizeOf, {required this.limit});

  final Future<T> Function(K key) _load;
  final int Function(T value) _sizeOf;
  final int limit;

  /// The least recently used comes first.
  final _values = <K, Future<T>>{};
  final _sizes = <K, int>{};
  var _sum = 0;

  Future<T> operator [](K key) async {
    final value = await (_values[key] = _values.remove(key) ?? _load(key));
    if (_values.containsKey(key) && !_sizes.containsKey(key)) _sum += _sizes[key] = _sizeOf(value);
    // The last one stays even if it is too large, since the next cell will want it too.
    while (_sizes.length > 1 && _sum > limit) {
      final oldest = _values.keys.firstWhere(_sizes.containsKey);
      _values.remove(oldest)?.ignore();
      _sum -= _sizes.remove(oldest)!;
    }
    return value;
  }

  void clear() {
    _values.clear();
    _sizes.clear();
    _sum = 0;
  }
}
