import 'dart:math';

/// A camera that zooms out past this scale may go on to a reduced view.
const _warningScale = 1;

/// Past this one it is near enough for that view to be worth some late frames.
const _racingScale = 0.75;

/// How much further it is then expected to go. One coarse picture costs far less than one for each step.
const _expectedFactor = 8;

/// Guesses how far one camera will zoom out, for a game that has not said so.
class ZoomGuess {
  ZoomGuess(this._scale);

  double _scale;
  var isZoomingOut = false;

  /// It stays the same for a while, so that what is begun for it gets finished.
  double? leastScale;

  bool get mayRace => isZoomingOut && _scale < _racingScale;

  void follow(double scale) {
    // A camera's numbers are coarse, and may waver while it stands still.
    isZoomingOut = scale < 0.9999 * _scale && scale < _warningScale;
    _scale = scale;
    if (scale >= _warningScale) leastScale = null;
    if (isZoomingOut && scale < (leastScale ?? 1)) leastScale = min(scale, 0.5) / _expectedFactor;
  }
}
