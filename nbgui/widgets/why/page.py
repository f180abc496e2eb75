"""A page that covers a list of rows to explain one of them, and walks along that list."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from nbcore.arrays import Ints
from nbcore.insight.explanation import Explanation
from nbgui.tasks import Job
from nbgui.widgets import status
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Line
from nbgui.widgets.why.view import ExplanationView

Explainer = Callable[[int], tuple[str, Explanation]]
"""Gives an entry's caption and explanation. It runs off the GUI thread."""


class WhyPage(QWidget):
    # An explanation has arrived, so the page is worth showing.
    ready = Signal()
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._job = Job(self)
        self._explain: Explainer | None = None
        self._entries: Ints = np.empty(0, np.intp)
        self._place = 0
        self.back = button("← To the &list", self._leave, "Back to the list (Esc)")
        escape = QShortcut(Qt.Key.Key_Escape, self)
        escape.activated.connect(self._leave)
        # While the foot offers Cancel, the key is meant for that.
        escape.activatedAmbiguously.connect(lambda: status.cancel_named(self))
        self.caption = Line()
        self.previous = button("▲ &Previous row", lambda: self._go(self._place - 1))
        self.next = button("▼ Next &row", lambda: self._go(self._place + 1))
        self.view = ExplanationView(wide=True)
        head = across(self.back, (self.caption, 1), self.previous, self.next, spacing=10)
        self.setLayout(down(head, (self.view, 1), margin=8))

    def explain(self, explain: Explainer, entries: Ints, entry: int) -> None:
        self._explain, self._entries = explain, entries
        self._go(int(np.argmax(entries == entry)))

    def forget(self) -> None:
        """Drop what was being explained, since its result is gone."""
        self._job.cancel()
        self._explain = None

    def _leave(self) -> None:
        self.forget()
        self.left.emit()

    def _go(self, place: int) -> None:
        explain = self._explain
        if explain is None:
            return
        self._place = place
        self.previous.setEnabled(place > 0)
        self.next.setEnabled(place < len(self._entries) - 1)
        entry = int(self._entries[place])
        self._job.start(lambda _: explain(entry), self._show, label="Working out why")

    def _show(self, found: tuple[str, Explanation]) -> None:
        self.caption.setText(found[0])
        self.view.show_explanation(found[1])
        self.ready.emit()
