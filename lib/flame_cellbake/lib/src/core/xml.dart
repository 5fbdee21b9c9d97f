import 'dart:convert';

import 'errors.dart';
import 'geometry.dart';

final _tag = RegExp(r'<(/?)([^\s<>/]+)([^<>"]*(?:"[^"]*"[^<>"]*)*)>');
final _attribute = RegExp(r'\s([^\s="]+)="([^"]*)"');
final _escape = RegExp(r'&(#\d+|\w+);');
const _escapes = {'amp': '&', 'lt': '<', 'gt': '>', 'quot': '"', 'apos': "'"};

/// An element of the XML that cellbake writes, which has only elements and attributes.
/// Each fault is a [FormatException].
class Element {
  Element._(this.name, this.attributes);

  factory Element.parse(String text) {
    final open = [Element._('', const {})];
    for (final tag in _tag.allMatches(text)) {
      if (tag[1]!.isNotEmpty) {
        require(open.removeLast().name == tag[2], 'its XML is not valid');
        continue;
      }
      final element = Element._(tag[2]!, {
        for (final attribute in _attribute.allMatches(tag[3]!)) attribute[1]!: _unescape(attribute[2]!),
      });
      open.last._children.add(element);
      if (!tag[3]!.endsWith('/')) open.add(element);
    }
    require(open.length == 1 && open.first._children.length == 1, 'its XML is not valid');
    return open.first._children.first;
  }

  final String name;
  final Map<String, String> attributes;
  final _children = <Element>[];

  Iterable<Element> children(String name) => _children.where((child) => child.name == name);

  /// A missing attribute is empty.
  String text(String attribute) => attributes[attribute] ?? '';

  double number(String attribute) => parseNumber(text(attribute));
  int integer(String attribute) => number(attribute).toInt();

  List<Vec> points(String attribute) => [
    for (final pair in text(attribute).split(' '))
      if (pair.split(',') case [final x, final y])
        Vec(parseNumber(x), parseNumber(y))
      else if (pair.isNotEmpty)
        throw FormatException('"$pair" is not a point'),
  ];

  /// A text that is the same for equal elements, whatever their attribute named [except] holds.
  String signature({String? except}) =>
      '$name${jsonEncode({...attributes}..remove(except))}${[for (final child in _children) child.signature()]}';
}

double parseNumber(String text) {
  final value = double.tryParse(text);
  return value != null && value.isFinite ? value : throw FormatException('"$text" is not a number');
}

String _unescape(String text) => text.contains('&') ? text.replaceAllMapped(_escape, _characterOf) : text;

String _characterOf(Match escape) {
  final name = escape[1]!;
  if (_escapes[name] case final character?) return character;
  final code = int.tryParse(name.substring(1));
  require(code != null && code <= 0x10ffff, 'its XML is not valid');
  return String.fromCharCode(code!);
}
