"""How a page opens: with its finding in a sentence, or with a hint while it has none."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nbgui import theme
from nbgui.widgets.icons import Sign
from nbgui.widgets.layout import MARGIN, across, down
from nbgui.widgets.text import Text, restyle

_ROOMY_WIDTH = 1100
_HINT_WIDTH = 440


class Verdict(QWidget):
    """One sentence, and a muted line under it. The sentence is smaller in a narrow window."""

    def __init__(self, sentence: str = "", detail: str = "") -> None:
        super().__init__()
        self.sentence, self.detail = Text(size="verdict"), Text(muted=True)
        self.setLayout(down(self.sentence, self.detail, spacing=2))
        self.say(sentence, detail)

    def say(self, sentence: str, detail: str = "") -> None:
        self.sentence.setText(sentence)
        self.detail.setText(detail)
        self.detail.setHidden(not detail)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_roomy = self.window().width() >= theme.scaled(_ROOMY_WIDTH)
        restyle(self.sentence, "verdict" if is_roomy else "figure", body=self.font())


class Empty(QWidget):
    """Stands in for a page that has nothing to show yet, with the buttons that would fill it."""

    def __init__(self, icon: str, title: str, hint: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.hint = Text(title, size="heading"), Text(hint, muted=True)
        for text in (self.title, self.hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = Sign(icon, "edge", 32), self.title, self.hint, 4, across(None, *buttons, None)
        self._column = down(None, *parts, None, None)
        self.setLayout(self._column)

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max((self.width() - theme.scaled(_HINT_WIDTH)) // 2, MARGIN)
        self._column.setContentsMargins(margin, 0, margin, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.scaled(_HINT_WIDTH) // 2, super().minimumSizeHint().height())
