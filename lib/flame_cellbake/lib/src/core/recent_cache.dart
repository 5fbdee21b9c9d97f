/// Keeps what was loaded last, up to a sum of sizes.
class RecentCache<K, T extends Object> {
  RecentCache(this._load, this._sizeOf, {required this.limit});

  final Future<T> Function(K key) _load;
  final int Function(T value) _sizeOf;
  final int limit;

  /// The least recently used comes first.
  final _values = <K, T>{};

  /// A load that has failed stays here, and is not tried again.
  var _loads = <K, Future<T>>{};
  var _sum = 0;

  /// Null unless it is there without waiting.
  T? ifLoaded(K key) {
    final value = _values.remove(key);
    return value == null ? null : _values[key] = value;
  }

  Future<T> operator [](K key) => switch (ifLoaded(key)) {
    final value? => Future.value(value),
    null => _loads[key] ??= _loadAndKeep(key),
  };

  void clear() {
    _values.clear();
    _loads = {};
    _sum = 0;
  }

  Future<T> _loadAndKeep(K key) async {
    final loads = _loads, value = await _load(key);
    if (loads != _loads) return value;
    loads.remove(key)?.ignore();
    _sum += _sizeOf(_values[key] = value);
    // The last one stays even if it is too large, since the next cell will want it too.
    while (_values.length > 1 && _sum > limit) {
      _sum -= _sizeOf(_values.remove(_values.keys.first)!);
    }
    return value;
  }
}
