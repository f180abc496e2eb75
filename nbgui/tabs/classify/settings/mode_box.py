"""The switch between the textbook model and the tuned one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from nbcore.evaluation.wording import MODES
from nbgui.widgets.layout import across
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import tooltip


class ModeBox(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._textbook, self._tuned = QRadioButton(MODES[False]), QRadioButton(MODES[True])
        self._textbook.setToolTip(tooltip("Naive Bayes exactly as it is taught."))
        self._tuned.setToolTip(
            tooltip("Chooses a shape and a weight for each column. Slower, and usually better.")
        )
        link = TermLink("Mode", "tuned-mode")
        self.setLayout(across(link, self._textbook, self._tuned, None, spacing=12))
        self._textbook.setChecked(True)
        self._tuned.toggled.connect(self.changed)

    @property
    def is_tuned(self) -> bool:
        return self._tuned.isChecked()

    def choose(self, *, tuned: bool) -> None:
        (self._tuned if tuned else self._textbook).setChecked(True)
