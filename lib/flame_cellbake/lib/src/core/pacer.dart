import 'dart:async';
import 'dart:math';

/// What reading may take of one frame, and what a step counts as at least, in microseconds.
/// The least covers what a step leaves to the engine, and the coarse clock of a browser.
const _allowance = 1500, _leastStep = 60;

/// Spreads the work of reading over frames, in short steps.
class Pacer {
  Pacer({int Function()? clock}) : _clock = clock ?? (() => _watch.elapsedMicroseconds);

  static final _watch = Stopwatch()..start();

  /// In microseconds.
  final int Function() _clock;
  var _spent = 0;
  var _isHurried = true;
  Completer<void>? _nextTurn;

  /// In a hurry, work goes on between frames too. That is for when someone waits, as frames may not come.
  set isHurried(bool isHurried) {
    if (isHurried && !_isHurried) startFrame();
    _isHurried = isHurried;
  }

  void startFrame() {
    _spent = 0;
    _nextTurn?.complete();
    _nextTurn = null;
  }

  /// Runs [work] as soon as there is time left.
  Future<T> step<T>(FutureOr<T> Function() work) async {
    while (_spent >= _allowance) {
      if (_nextTurn == null && _isHurried) Timer.run(startFrame);
      await (_nextTurn ??= Completer()).future;
    }
    final start = _clock();
    final result = work();
    _spent += max(_clock() - start, _leastStep);
    return result;
  }

  /// Works through [count] items, each [size] bytes or pixels large, in steps. [to] is not included.
  Future<void> inSteps(int count, int size, void Function(int from, int to) work) async {
    final stride = max(1, (1 << 15) ~/ size);
    for (var from = 0; from < count; from += stride) {
      await step(() => work(from, min(from + stride, count)));
    }
  }
}
