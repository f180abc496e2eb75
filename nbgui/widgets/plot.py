"""Shows a matplotlib drawing. It is rendered off the GUI thread, so it never stalls the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontInfo,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.plots import canvas
from nbgui.plots.lettering import Typeface
from nbgui.tasks import Job
from nbgui.widgets import status
from nbgui.widgets.buttons import allow
from nbgui.widgets.painting import paint_focus
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.plot_reader import PlotReader

_SETTLE_MILLISECONDS = 40
_BUTTON_ROOM = 14


def _typeface() -> Typeface:
    caption = QFontInfo(theme.font("caption"))
    return Typeface(caption.family(), caption.pixelSize())


class _PlotMenu(PictureMenu):
    """Draws the figure again for paper, on a worker."""

    endings = {**PictureMenu.endings, "pdf": "PDF document"}  # noqa: RUF012

    def __init__(self, plot: "Plot", name: str, *, floats: bool) -> None:
        super().__init__(plot, name, floats=floats)
        self._plot, self._copying = plot, Job(self, "views")

    def copy(self) -> None:
        encode = self.encoder("png")
        self._copying.start(lambda _: encode(), self._copied)

    def encoder(self, ending: str) -> Callable[[], bytes]:
        assert self._plot.drawing
        return partial(
            canvas.encoded, self._plot.drawing, self._plot.figure_size, ending, face=_typeface()
        )

    def offer(self, has_plot: bool) -> None:
        allow(self.button, has_plot, "There is no plot to copy or save.")
        if self.button.parentWidget() is self._plot:
            self.button.setVisible(has_plot)
        for action in self.menu.actions():
            action.setEnabled(has_plot)

    def _copied(self, png: bytes) -> None:
        QGuiApplication.clipboard().setImage(QImage.fromData(png))
        status.tell(self._plot, "Copied the picture.")


class Plot(QWidget):
    """Unless the button for Copy and Save `floats`, put `keeping.button` in a layout."""

    def __init__(self, name: str, *, floats: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(160, 110)
        self.drawing: canvas.Drawing | None = None
        self.image = QImage()
        self._message = ""
        self.reader = PlotReader()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rendering = Job(self, "views")
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._timer.timeout.connect(self._render)
        self._button_room = _BUTTON_ROOM * floats
        self.keeping = _PlotMenu(self, name, floats=floats)
        self.keeping.offer(False)

    @property
    def figure_size(self) -> canvas.Size:
        return self.width() - self._button_room, self.height()

    @property
    def is_current(self) -> bool:
        """Whether what is on screen is the latest drawing."""
        return not (self._timer.isActive() or self._rendering.running or self.image.isNull())

    def sizeHint(self) -> QSize:
        return QSize(400, 260)

    def draw(self, drawing: canvas.Drawing, *, follows: bool = False) -> None:
        """One that `follows` typing leaves the last picture up meanwhile, so as not to flicker."""
        if follows:
            self._rendering.cancel()
        else:
            self.say("Drawing…")
        self.drawing = drawing
        # A new caption may yet change this plot's size, and it would then be rendered twice.
        self._timer.start(_SETTLE_MILLISECONDS // 2)

    def say(self, message: str) -> None:
        """Show words in place of a plot."""
        self.drawing, self._message, self.image = None, message, QImage()
        self._rendering.cancel()
        self.keeping.offer(False)
        self.reader = PlotReader()
        self._tell()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.scheme()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.page))
            painter.drawImage(0, 0, self.image)
            if self.image.isNull():
                painter.setPen(QColor(colors.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(16, 0, -16, 0), flags, self._message)
            self.reader.paint(painter, self.rect())
            if self.hasFocus():
                paint_focus(painter, self.rect())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if is_plain and self.reader.press(event.key()):
            self._tell()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._timer.start(_SETTLE_MILLISECONDS)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start(0)

    def event(self, event: QEvent) -> bool:
        redraw = theme.changed(event) or event.type() == QEvent.Type.DevicePixelRatioChange
        if redraw and self.isVisible():
            self._timer.start(0)
        return super().event(event)

    def _point_at(self, place: QPointF | None) -> None:
        self.reader.point_at(place)
        self._tell()

    def _tell(self) -> None:
        usual = "The arrow keys read its values." if self.reader else self._message
        self.setAccessibleDescription(str(self.reader.reading or usual))
        self.update()

    def _render(self) -> None:
        if self.drawing is None or not self.isVisible():
            return
        ratio = self.devicePixelRatioF()
        render = partial(
            canvas.pixels, self.drawing, theme.scheme(), self.figure_size, ratio, _typeface()
        )
        self._rendering.start(lambda _: render(), partial(self._show, ratio))

    def _show(self, ratio: float, rendered: canvas.Rendered) -> None:
        rgba, self.reader, self._message = rendered.rgba, PlotReader(rendered.spots), ""
        height, width, _ = rgba.shape
        self.image = QImage(rgba.data, width, height, QImage.Format.Format_RGBA8888).copy()
        self.image.setDevicePixelRatio(ratio)
        self.keeping.offer(True)
        self._tell()
