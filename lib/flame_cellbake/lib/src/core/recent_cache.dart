/// Keeps what was loaded last, up to a number of bytes.
class RecentCache<T> {
  RecentCache(this._load, this._bytesOf, {required this.limit});

  final Future<T> Function(int number) _load;
  final int Function(T value) _bytesOf;
  final int limit;

  /// The least recently used comes first.
  final _values = <int, Future<T>>{};
  final _bytes = <int, int>{};

  Future<T> operator [](int number) async {
    final value = await (_values[number] = _values.remove(number) ?? _load(number));
    if (_values.containsKey(number)) _bytes[number] = _bytesOf(value);
    // The last one stays even if it is too large, since the next cell will want it too.
    while (_bytes.length > 1 && _bytes.values.reduce((a, b) => a + b) > limit) {
      final oldest = _values.keys.firstWhere(_bytes.containsKey);
      _values.remove(oldest)?.ignore();
      _bytes.remove(oldest);
    }
    return value;
  }

  void clear() {
    _values.clear();
    _bytes.clear();
  }
}
