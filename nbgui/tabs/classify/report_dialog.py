"""Asks for a report's title, author, conclusion and sections. Each change goes to the session."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings
from nbcore.messages import Refusal
from nbcore.wording.report import subject, usual_title
from nbgui import theme
from nbgui.report.save import has_time_for_rivals
from nbgui.session.brief import SECTIONS, USUAL, Brief
from nbgui.session.history import is_keystroke
from nbgui.store import Store
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.form_dialog import FormDialog
from nbgui.widgets.layout import across, down, panel
from nbgui.widgets.text import Text, set_property, tooltip

_WIDTH, _CONCLUSION_HEIGHT = 560, 84


class ReportDialog(FormDialog):
    """With `one_page`, the sections start as the first page alone, and are not kept."""

    def __init__(self, parent: QWidget, store: Store, result: Evaluation, one_page: bool) -> None:
        super().__init__(
            parent,
            "Save a report",
            QSize(theme.scaled(_WIDTH), theme.scaled(_CONCLUSION_HEIGHT + 284)),
        )
        self._store, self._one_page = store, one_page
        self._remark = _on_rivals(store.analysis.standings or Standings(result))
        self._subject = subject(result)
        kept = self._kept
        self.title, self.author = QLineEdit(kept.title), QLineEdit(kept.author)
        self.title.setPlaceholderText(usual_title(result))
        self.author.setPlaceholderText("Optional")
        self.conclusion = QPlainTextEdit(kept.conclusion, tabChangesFocus=True)
        self.conclusion.setPlaceholderText("Optional: what you advise. It opens the report.")
        self.conclusion.setMinimumHeight(theme.scaled(_CONCLUSION_HEIGHT) // 2)
        self.sections = {key: QCheckBox(title) for key, (title, _) in SECTIONS.items()}
        for key, box in self.sections.items():
            box.setToolTip(tooltip(SECTIONS[key][1]))
            box.setChecked(key == "summary" if one_page else key in kept.sections)
            box.toggled.connect(self._keep)
        for field in (self.title, self.author, self.conclusion):
            field.textChanged.connect(self._keep)
        self._lay_out()
        self.title.setFocus()
        self._judge()

    @property
    def brief(self) -> Brief:
        """As it stands on screen."""
        sections = tuple(key for key, box in self.sections.items() if box.isChecked())
        return Brief(self.title.text(), self.author.text(), self.conclusion.toPlainText(), sections)

    @property
    def _kept(self) -> Brief:
        return self._store.session.brief or USUAL

    def _lay_out(self) -> None:
        ticks = QGridLayout()
        for place, box in enumerate(self.sections.values()):
            ticks.addWidget(box, place % 4, place // 4)
        form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        for label, field in (
            ("&Title", self.title),
            ("&Author", self.author),
            ("C&onclusion", self.conclusion),
        ):
            field.setAccessibleName(label.replace("&", ""))
            form.addRow(label, field)
        form.addRow("Sections", ticks)
        self._earlier = Text()
        clear = button("Clear them", self._clear, look="link")
        clear.setAutoDefault(False)
        self._leftover = panel(across((self._earlier, 1), clear))
        self._note = Text()
        self._save = button("Save…", look="primary")
        buttons = self.button_row(self._save, self.accept, "Close")
        self.setLayout(down((form, 1), self._leftover, self._note, buttons, margin=16, spacing=12))

    def _clear(self) -> None:
        with QSignalBlocker(self.title):  # So that it is one step to undo.
            self.title.clear()
        self.conclusion.clear()
        self._keep()

    def _keep(self) -> None:
        kept, new = self._kept, self.brief
        is_rewritten = (new.title, new.conclusion) != (kept.title, kept.conclusion)
        new = replace(
            new,
            sections=kept.sections if self._one_page else new.sections,
            subject=self._subject if is_rewritten else kept.subject,
        )
        if new != kept:
            merge = is_keystroke(*(x.title + x.author + x.conclusion for x in (kept, new)))
            self._store.change("Edit the report", merge, brief=new)
        self._judge()

    def _judge(self) -> None:
        kept, fault = self._kept, ""
        try:
            self.brief.check()
        except Refusal as refusal:
            fault = refusal.message
        allow(self._save, not fault, fault)
        remark = self._remark if self.sections["summary"].isChecked() else ""
        self._note.setText(fault or remark)
        self._note.setVisible(bool(fault or remark))
        set_property(self._note, "tone", "warning" if fault else "muted")
        self._earlier.setText(f"These words were written about {kept.subject}.")
        self._leftover.setVisible(
            bool(kept.title or kept.conclusion) and kept.subject not in ("", self._subject)
        )


def _on_rivals(standings: Standings) -> str:
    if not standings.waiting:
        return ""
    if has_time_for_rivals(standings.result):
        return "Saving also tests other models, to compare with. That takes some seconds."
    return (
        "Not all the other models have been run, since that takes long on this table, and the "
        "report will say so. To have them in it, run them on the Result page first."
    )
