"""Tells two fingers on a touchpad from a turn of a mouse's wheel."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QWheelEvent

NOTCH = 120
"""The angle of one click of a wheel, in Qt's eighths of a degree."""
_PIXELS_A_NOTCH = 60
# Events that follow each other within this many milliseconds are one stroke.
_STROKE_GAP = 250


class Strokes:
    """macOS marks a touchpad's events with a phase, and Windows does not.

    There a wheel comes in whole notches, and a touchpad in any amounts and sideways too. One of
    those amounts may chance to be a notch, so a stroke that has panned goes on panning.
    """

    def __init__(self) -> None:
        self._panned_at: int | None = None

    def pan_of(self, event: QWheelEvent) -> QPointF | None:
        """How far to pan, or None to zoom. Windows sends a pinch as a turn with Ctrl."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return None
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.pixelDelta().isNull():
            return QPointF(event.pixelDelta())
        angle, now = event.angleDelta(), event.timestamp()
        goes_on = self._panned_at is not None and 0 <= now - self._panned_at < _STROKE_GAP
        if not (goes_on or angle.x() or angle.y() % NOTCH):
            return None
        self._panned_at = now
        return QPointF(angle) * _PIXELS_A_NOTCH / NOTCH
