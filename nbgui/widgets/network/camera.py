"""Which part of a picture is in view, and how large."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

_LEAST_ZOOM, _MOST_ZOOM = 0.02, 3.0
_MOST_ZOOM_TO_FIT = 1.2
_READING_ZOOM = 0.85
_MARGIN = 24


class Camera:
    """While `is_fitted`, the owner keeps the whole picture in view; any other move ends that."""

    def __init__(self) -> None:
        self.zoom = 1.0
        self.is_fitted = True
        self._origin = QPointF()

    @property
    def transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self._origin.x(), self._origin.y())

    def to_scene(self, point: QPointF) -> QPointF:
        return (point - self._origin) / self.zoom

    def fit(self, bounds: QRectF, window: QRectF) -> None:
        room = window.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        zoom = min(room.width() / max(bounds.width(), 1), room.height() / max(bounds.height(), 1))
        self.zoom = min(max(zoom, _LEAST_ZOOM), _MOST_ZOOM_TO_FIT)
        self._origin = window.center() - bounds.center() * self.zoom
        self.is_fitted = True

    def pan(self, step: QPointF) -> None:
        self._origin += step
        self.is_fitted = False

    def zoom_by(self, factor: float, about: QPointF) -> None:
        fixed = self.to_scene(about)
        self.zoom = min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM)
        self.pan(about - self.transform.map(fixed))

    def close_in(self, box: QRectF, window: QRectF) -> None:
        """Put the box in the middle, at a size that is easy to read."""
        self.zoom = max(self.zoom, _READING_ZOOM)
        self.pan(window.center() - self.transform.map(box.center()))

    def reveal(self, box: QRectF, window: QRectF) -> None:
        shown = self.transform.mapRect(box)
        if not window.contains(shown):
            self.pan(window.center() - shown.center())
