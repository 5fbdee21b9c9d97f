import 'errors.dart';
import 'geometry.dart';

/// A JSON object whose getters throw a [FormatException] for a missing or ill-typed value.
extension type Json(Map<String, Object?> _values) {
  Iterable<String> get keys => _values.keys;
  bool has(String key) => _values.containsKey(key);

  T get<T>(String key) => switch (_values[key]) {
    final T value => value,
    _ => throw FormatException('"$key" is not valid'),
  };

  List<T> list<T>(String key, {int? length}) {
    final items = get<List<Object?>>(key);
    final valid = items.whereType<T>().toList();
    require(valid.length == items.length && valid.length == (length ?? valid.length), '"$key" is not valid');
    return valid;
  }

  Json object(String key) => Json(get(key));

  /// A missing list is empty.
  Iterable<Json> objects(String key) => has(key) ? list<Map<String, Object?>>(key).map(Json.new) : const [];

  Vec vec(String key) {
    final [x, y] = list<num>(key, length: 2);
    return Vec(x.toDouble(), y.toDouble());
  }

  Vec size(String key, {num most = double.infinity}) {
    final size = vec(key);
    require(size.x >= 1 && size.y >= 1 && size.x <= most && size.y <= most, '"$key" is not valid');
    return size;
  }

  /// A missing list is empty.
  Iterable<Box> boxes(String key) =>
      has(key) ? list<Object?>(key).map((item) => Json({key: item}).box(key)) : const [];
  Iterable<Vec> vecs(String key) => list<Object?>(key).map((item) => Json({key: item}).vec(key));

  Box box(String key) {
    final [x, y, width, height] = list<num>(key, length: 4);
    return Box(x.toDouble(), y.toDouble(), width.toDouble(), height.toDouble());
  }
}
