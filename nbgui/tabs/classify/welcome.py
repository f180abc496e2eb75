"""What the empty window shows: how to begin."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from nbgui.settings import Settings
from nbgui.widgets.buttons import PrimaryButton
from nbgui.widgets.layout import across, button, caption, down, panel, tab_after
from nbgui.widgets.text import Text, menu_text
from nbresources import SAMPLES

_RECENT_SHOWN = 3


class Welcome(QWidget):
    open_asked = Signal()
    paste_asked = Signal()
    path_chosen = Signal(object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.open_button = PrimaryButton("&Open a file…")
        self.open_button.clicked.connect(self.open_asked)
        paste = self._paste = button(
            "&Paste a table", self.paste_asked.emit, "Cells copied from a spreadsheet."
        )
        self.sample_buttons: dict[str, QPushButton] = {}
        self.recent_buttons: list[QPushButton] = []
        self._recent = across()
        self._recent_title = caption("Or go back to", bold=True)
        title = Text("Open a table to begin", scale=1.9, bold=True)
        steps = Text(
            "Choose a CSV, Excel or ARFF file, or drop one on this window. Then pick the column to "
            "predict and click Train and test. Naive Bayes learns from most of the rows, and is "
            "tested on the rest.",
            scale=1.1,
        )
        content = panel(
            down(
                title,
                steps,
                across(self.open_button, paste, None),
                self._recent_title,
                self._recent,
                caption("Or try a sample", bold=True),
                self._build_samples(),
                Text("New to Bayes' rule? Start with the Learn tab.", muted=True),
                spacing=12,
            )
        )
        content.setFixedWidth(44 * self.fontMetrics().height())
        self.setLayout(down(None, across(None, content, None), None))
        settings.recent_changed.connect(self._show_recent)
        self._show_recent()

    def _build_samples(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(4)
        for row, sample in enumerate(SAMPLES):
            made = button(sample.title, partial(self.path_chosen.emit, sample.path), sample.credit)
            self.sample_buttons[sample.title] = made
            grid.addWidget(made, row, 0)
            grid.addWidget(Text(sample.about, muted=True), row, 1)
        return grid

    def _show_recent(self) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        paths = self._settings.recent[:_RECENT_SHOWN]
        self.recent_buttons = [self._recent_button(path) for path in paths]
        for made in self.recent_buttons:
            self._recent.addWidget(made)
        self._recent.addStretch(1)
        tab_after(self._paste, self.recent_buttons)
        self._recent_title.setHidden(not paths)

    def _recent_button(self, path: Path) -> QPushButton:
        name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 180)
        return button(menu_text(name), partial(self.path_chosen.emit, path), str(path))
