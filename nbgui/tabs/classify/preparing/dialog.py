"""A step's form beside its live preview."""

from functools import partial

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from nbcore.messages import Refusal
from nbcore.preparing.preview import Preview, preview
from nbgui import theme
from nbgui.tabs.classify.preparing.forms.base import StepForm, Unfinished
from nbgui.tabs.classify.preparing.preview_pane import PreviewPane
from nbgui.tasks import Job
from nbgui.widgets.buttons import button
from nbgui.widgets.form_dialog import FormDialog
from nbgui.widgets.layout import across, down, rule, scrolling
from nbgui.widgets.text import Text

_SETTLE_MILLISECONDS = 120
_FORM_WIDTH = 340
_PROMISE = "A step never changes your file. You can change it, or switch it off, later."


class StepDialog(FormDialog):
    # Carries the step, which has been seen to work, and any further ones.
    made = Signal(object, object)

    def __init__(self, parent: QWidget, form: StepForm, verb: str) -> None:
        super().__init__(parent, form.title, QSize(theme.scaled(840), theme.scaled(540)))
        self.form, self.preview = form, PreviewPane()
        self._working, self._is_wanted = Job(self, "views"), False
        self.finished.connect(self._working.cancel)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._timer.timeout.connect(self._try)
        self.take = button(verb, look="primary")
        buttons = self.button_row(self.take, self._take)
        side = scrolling(form)
        side.setFixedWidth(theme.scaled(_FORM_WIDTH))
        head = down(Text(form.title, "figure"), Text(f"{form.purpose}.", muted=True), spacing=2)
        body = across(side, rule(upright=True), (self.preview, 1), spacing=16)
        foot = across((Text(_PROMISE, "caption", muted=True), 1), buttons)
        self.setLayout(down(head, (body, 1), foot, margin=16, spacing=12))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        form.changed.connect(self._await)
        form.setFocus()
        self._try()

    def _await(self) -> None:
        self._working.cancel()
        self._timer.start()

    def _take(self) -> None:
        """Once the step as it stands has been tried."""
        self._is_wanted = True
        self._try()

    def _try(self) -> None:
        self._timer.stop()
        if not self.form.is_ready:
            return
        try:
            step, setting = self.form.step(), self.form.setting
        except Refusal as refusal:
            self._refused(refusal)
            return
        work = partial(preview, setting.table, step, setting.form.cell_marks)
        self._working.start(work, self._show, self._refused)

    def _show(self, found: Preview) -> None:
        if self._is_wanted:
            self.accept()
            self.made.emit(found.step, self.form.further_steps())
        else:
            self.form.point_at(None)
            self.preview.show_preview(found)

    def _refused(self, refusal: Refusal) -> None:
        is_a_fault = self._is_wanted or not isinstance(refusal, Unfinished)
        self._is_wanted = False
        self._working.cancel()
        self.form.point_at(refusal)
        (self.preview.show_fault if is_a_fault else self.preview.show_hint)(refusal.message)
