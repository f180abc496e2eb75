"""The notices that travel with a table or a result, each with its cure at hand."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QSize
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from nbcore.messages import Cure, Notice, counted
from nbgui.widgets.banner import Banner, Offer
from nbgui.widgets.layout import down, panel, tab_after

Cures = Callable[[Cure | None, Sequence[str]], Offer | None]
"""Gives the button for a cure, and the columns that it applies to."""

_MOST = 30


class Notices(QWidget):
    def __init__(self, cures: Cures) -> None:
        super().__init__()
        self._cures = cures
        self._layout = down(spacing=3)
        self.setLayout(self._layout)
        self.banners: list[Banner] = []

    def show_notices(self, notices: Sequence[Notice]) -> None:
        for banner in self.banners:
            banner.hide()
            banner.deleteLater()
        self.banners = []
        shown = list(dict.fromkeys(notices))
        if len(shown) > _MOST:
            shown[_MOST:] = [Notice(f"And {counted(len(shown) - _MOST, 'more notice')}.")]
        for notice in shown:
            banner = Banner("warning" if notice.is_warning else "note")
            self._layout.addWidget(banner)
            banner.say(notice.message, self._cures(notice.cure, notice.columns))
            self.banners.append(banner)
        tab_after(self, [banner.button for banner in self.banners])


class NoticeStrip(QScrollArea):
    """Notices above a table: as tall as they need up to a few lines, and scrolling past that."""

    def __init__(self, cures: Cures) -> None:
        super().__init__()
        self.notices = Notices(cures)
        self.setWidget(panel(down(self.notices, None, spacing=0)))
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setAccessibleName("Notices")
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    def show_notices(self, notices: Sequence[Notice]) -> None:
        self.notices.show_notices(notices)
        self.setVisible(bool(notices))
        self.updateGeometry()
        self._lay_out_now()

    def _lay_out_now(self) -> None:
        """Left to Qt, each level waits its turn, and meanwhile a new notice is 0 pixels high."""
        for widget in (self.notices, self.widget(), self.parentWidget(), self, self.notices):
            if widget is not None:
                QCoreApplication.sendEvent(widget, QEvent(QEvent.Type.LayoutRequest))

    def heightForWidth(self, width: int) -> int:
        return min(self.notices.heightForWidth(width), 9 * self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(400, self.heightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 10)
