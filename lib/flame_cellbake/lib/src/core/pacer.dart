import 'dart:async';
import 'dart:math';

/// What a map may take of one frame, in microseconds. What it leaves to the engine comes on top.
const _allowance = 2000;

/// The same for a turn between frames, and before a map first shows. A browser waits some milliseconds after
/// each turn, so short ones would make the picture late.
const _allowanceInHurry = 4000, _allowanceAtStart = 50000;

/// A turn between frames while a zoom is about to outrun its picture. A late frame is better than a hole.
const _allowanceInRace = 30000;

/// A step counts as at least this, since a browser's clock is coarse.
const _leastStep = 30;

/// A gap between two steps that is shorter than this is spent on getting from one to the other.
const _longestGap = 300;

/// Spreads the work of reading over frames, in short steps.
class Pacer {
  Pacer({int Function()? clock}) : _clock = clock ?? (() => _watch.elapsedMicroseconds);

  static final _watch = Stopwatch()..start();

  /// In microseconds.
  final int Function() _clock;
  var _left = _allowance, _playing = 0, _playedBefore = 0, _endOfStep = 0;
  var _isHurried = true;

  /// Whether the game waits for the map to load, and does not play it yet.
  var isAtStart = false;

  /// Whether a hurry may cost frames.
  var isRacing = false;
  Completer<void>? _nextTurn;

  /// In a hurry, work goes on between frames too. That is for when someone waits, as frames may not come.
  set isHurried(bool isHurried) {
    if (isHurried && !_isHurried) _startTurn(_allowance);
    _isHurried = isHurried;
  }

  void startFrame() {
    // Where frames are slow anyway, as in a debug build, reading must still keep up.
    _startTurn(max(_allowance - _playing, min(_playing, _playedBefore) ~/ 3));
    _playedBefore = _playing;
    _playing = 0;
  }

  void _startTurnBetweenFrames() {
    if (_isHurried) _startTurn(isRacing ? _allowanceInRace : _allowanceInHurry);
  }

  void _startTurn(int allowance) {
    _left = isAtStart ? _allowanceAtStart : allowance;
    _nextTurn?.complete();
    _nextTurn = null;
  }

  /// Runs a part of a frame that cannot wait, such as drawing. Reading gets what that leaves.
  T play<T>(T Function() work) {
    final start = _clock(), result = work();
    _playing += _clock() - start;
    return result;
  }

  /// Counts what the engine will spend in the next frame on the map's behalf, in microseconds.
  void setAside(int time) => _playing += time;

  /// Runs [work] as soon as there is time left. [aftermath] is what the engine will spend on its result.
  Future<T> step<T>(FutureOr<T> Function() work, {int aftermath = 0}) async {
    while (_left <= 0) {
      await _turn();
    }
    final start = _clock(), result = work();
    _charge(start, aftermath);
    return result;
  }

  /// Works through [count] items, each [size] bytes or pixels large, in steps. [to] is not included.
  Future<void> inSteps(int count, int size, void Function(int from, int to) work) async {
    final stride = max(1, (1 << 14) ~/ size);
    for (var from = 0; from < count; from += stride) {
      // It waits only when it must, since a future for each step costs as much as many a step.
      while (_left <= 0) {
        await _turn();
      }
      final start = _clock();
      work(from, min(from + stride, count));
      _charge(start, 0);
    }
  }

  Future<void> _turn() {
    if (_nextTurn == null && _isHurried) Timer.run(_startTurnBetweenFrames);
    return (_nextTurn ??= Completer()).future;
  }

  void _charge(int start, int aftermath) {
    final gap = start - _endOfStep;
    _endOfStep = _clock();
    _left -= max(_endOfStep - start + (gap < _longestGap ? gap : 0), _leastStep) + aftermath;
  }
}
