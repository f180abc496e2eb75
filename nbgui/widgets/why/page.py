"""A page that covers a list of rows to explain one of them, and walks along that list."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from nbcore.arrays import Ints
from nbcore.insight.explanation import Explanation
from nbcore.messages import Notice
from nbcore.wording.explanation import Caption, floors, gist, while_stepping
from nbgui.tasks import Job
from nbgui.widgets import status
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button, icon_button
from nbgui.widgets.layout import MARGIN, across, down, keep_room, page, panel, rule, scrolling
from nbgui.widgets.notices import Notes
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Verdict
from nbgui.widgets.why.view import ExplanationView

Explainer = Callable[[int], tuple[Caption, Explanation]]
"""Gives an entry's caption and explanation. It runs off the GUI thread."""

# Most explanations come sooner than this, and a blank page between two would only flicker.
_UNPAINTED_MILLISECONDS = 80


class WhyPage(QWidget):
    # An explanation has arrived, so the page is worth showing.
    ready = Signal()
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._job = Job(self)
        self._job.ended.connect(self._end_wait)
        self._explain: Explainer | None = None
        self._entries: Ints = np.empty(0, np.intp)
        self._place = 0
        self._had_focus: QWidget | None = None
        self._patience = QTimer(self, singleShot=True, interval=_UNPAINTED_MILLISECONDS)
        self._patience.timeout.connect(lambda: self.setUpdatesEnabled(True))
        escape = QShortcut(Qt.Key.Key_Escape, self)
        escape.activated.connect(self._leave)
        # While the foot offers Cancel, the key is meant for that.
        escape.activatedAmbiguously.connect(lambda: status.cancel_named(self))
        self.verdict, self.doubt, self.notes = Verdict(), Banner("warning"), Notes(self)
        self.source = Text(size="caption", muted=True)
        self._subject, self._answer = "", ("", "")
        head = page(self._build_head(), self.doubt, spacing=8)
        head.setContentsMargins(MARGIN, 16, MARGIN, 8)
        self.view = ExplanationView("This row", holds_plot=True)
        self.view.setContentsMargins(0, 4, 0, 16)
        self.view.stepping_changed.connect(self._say_answer)
        self.source.setContentsMargins(MARGIN, 0, MARGIN, 0)
        self._area = scrolling(panel(down(self.source, (self.view, 1), spacing=0)))
        keep_room(self._area)
        edge = rule()
        keep_room(edge)
        edge.hide()
        self._area.verticalScrollBar().valueChanged.connect(lambda at: edge.setVisible(at > 0))
        self.setLayout(down(head, edge, (self._area, 1), spacing=0))

    def explain(self, explain: Explainer, entries: Ints, entry: int) -> None:
        self._explain, self._entries = explain, entries
        self.view.stepper.show_all()
        self._area.verticalScrollBar().setValue(0)
        self._go(int(np.argmax(entries == entry)))

    def forget(self) -> None:
        """Drop what was being explained, since its result is gone."""
        self._job.cancel()
        self._explain = None

    def take_focus(self) -> None:
        self.view.waterfall.rows.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        room = self._buttons.sizeHint()
        self.verdict.sentence.setContentsMargins(0, 0, room.width() + 8, 0)
        self.verdict.sentence.setMinimumHeight(room.height())

    def _build_head(self) -> QGridLayout:
        """The buttons lie over the sentence's end, so that the line under it has the full width."""
        tip = "Back to the list (Esc)"
        self.back = button("A&ll rows", self._leave, tip, look="quiet", icon="arrow-left")
        self.previous = icon_button("chevron-up", "Previous row", lambda: self._go(self._place - 1))
        self.next = icon_button("chevron-down", "Next row", lambda: self._go(self._place + 1))
        for each, keys in ((self.previous, "Alt+P"), (self.next, "Alt+R")):
            each.setShortcut(QKeySequence(keys))
            each.setToolTip(f"{each.accessibleName()} ({keys})")
        self._buttons = panel(across(self.back, self.previous, self.next, spacing=4))
        head = QGridLayout()
        head.addWidget(self.verdict, 0, 0)
        head.addWidget(self._buttons, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        return head

    def _leave(self) -> None:
        self.forget()
        self.left.emit()

    def _go(self, place: int) -> None:
        explain = self._explain
        if explain is None:
            return
        self._place = place
        allow(self.previous, place > 0, "This is the first row of the list.")
        allow(self.next, place < len(self._entries) - 1, "This is the last row of the list.")
        entry = int(self._entries[place])

        def work(_: object) -> tuple[Caption, Explanation]:
            caption, explanation = explain(entry)
            return caption, explanation.prepare()

        self._job.start(work, self._show, label="Working out why")
        self._blank()

    def _blank(self) -> None:
        if not self._area.isHidden():
            focus = QApplication.focusWidget()
            self._had_focus = focus if focus and self._area.isAncestorOf(focus) else None
            self.setUpdatesEnabled(False)
            self._patience.start()
        if self._had_focus:  # Else the keys would go to whatever comes next in the window.
            self.setFocus()
        self._area.hide()
        self.view.term.blank()
        self.verdict.say("Working out why…")
        self.doubt.hide()

    def _end_wait(self) -> None:
        if self._area.isHidden() and not self._job.running:
            self.verdict.say(
                "This row was not explained.", "Go on to another, or back to the list."
            )
            self.notes.dismiss()

    def _say_answer(self) -> None:
        self.verdict.say(
            *(while_stepping(self._subject) if self.view.is_stepping else self._answer)
        )

    def _show(self, found: tuple[Caption, Explanation]) -> None:
        caption, explanation = found
        self._subject, self._answer = caption.subject, (caption.sentence, gist(explanation))
        self._say_answer()
        self.source.setText(caption.remark)
        self.doubt.say(caption.doubt)
        self.notes.show_notices([Notice(x)] if (x := floors(explanation)) else [])
        self.view.show_explanation(explanation)
        self._area.show()
        if self._had_focus and self.hasFocus():
            self._had_focus.setFocus()
        self.setUpdatesEnabled(True)
        self.ready.emit()
