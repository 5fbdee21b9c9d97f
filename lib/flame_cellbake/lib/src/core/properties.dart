import 'dart:convert';

import 'json.dart';
import 'xml.dart';

/// A custom property from Tiled.
class Property {
  Property._(this.name, this.type, this.customType, String text, Iterable<Property> members)
    : value = switch (type) {
        'int' || 'object' => int.parse(text),
        'float' => double.parse(text.replaceFirst('inf', 'Infinity')),
        'bool' => text == 'true',
        'color' => parseColor(text),
        'class' => Properties._(members),
        'list' => [for (final item in members) item.value],
        _ => text,
      };

  Property._fromXml(Element pr)
    : this._(
        pr.text('n'),
        pr.text('t'),
        pr.text('pt'),
        pr.text('v'),
        pr.children('pr').map(Property._fromXml),
      );

  Property._fromJson(Json json)
    : this._(
        json.get('name'),
        json.get('type'),
        json.get<String?>('customType') ?? '',
        json.get<String?>('value') ?? '',
        json.objects('members').map(Property._fromJson),
      );

  final String name;

  /// `string`, `int`, `float`, `bool`, `color`, `file`, `object`, `class` or `list`.
  final String type;

  /// The name of the project's class or enum, or empty.
  final String customType;

  /// A `color` is an [int] 0xAARRGGBB, or null when it is not set. An `object` is an entity's id, or 0.
  /// A `class` is [Properties], and a `list` a [List] of such values.
  final Object? value;
}

/// The properties of a map, layer, entity, wall or zone, inherited ones included.
class Properties extends Iterable<Property> {
  Properties._(Iterable<Property> all) : _byName = {for (final property in all) property.name: property};

  Properties.fromXml(Element owner) : this._(owner.children('pr').map(Property._fromXml));
  Properties.fromJson(Json owner) : this._(owner.objects('properties').map(Property._fromJson));

  final Map<String, Property> _byName;

  @override
  Iterator<Property> get iterator => _byName.values.iterator;

  Property? operator [](String name) => _byName[name];
  bool has(String name) => _byName.containsKey(name);

  /// Null when there is no such property. An `int` may be read as a [double]; another mismatch throws.
  T? getValue<T extends Object>(String name) => switch (_byName[name]?.value) {
    null => null,
    final T value => value,
    final int value when T == double => value.toDouble() as T,
    _ => throw ArgumentError('The property "$name" is of type ${_byName[name]!.type} in Tiled, not $T.'),
  };
}

extension PropertiesSignature on Properties {
  /// The same for equal properties.
  String get signature => jsonEncode(
    this,
    toEncodable: (value) => switch (value) {
      Properties() => [
        for (final one in value) [one.name, one.type, one.customType, one.value],
      ],
      _ => '$value',
    },
  );
}

/// `#rrggbb` or `#aarrggbb` as 0xAARRGGBB. Null for anything else.
int? parseColor(String text) {
  final digits = text.replaceFirst('#', '');
  return digits.length == 6 || digits.length == 8 ? int.tryParse(digits.padLeft(8, 'f'), radix: 16) : null;
}
