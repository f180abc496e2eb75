"""What the empty window shows: how to begin."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QPushButton, QWidget

from nbgui.settings import Settings
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, caption, down, panel, tab_after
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
        self.open_button = button("&Open a file…", look="primary")
        self.open_button.clicked.connect(self.open_asked)
        paste = self._paste = button(
            "&Paste a table", self.paste_asked.emit, "Cells copied from a spreadsheet."
        )
        self.sample_buttons: dict[str, QPushButton] = {}
        self.recent_buttons: list[QPushButton] = []
        self._projects, self._files = across(), across()
        self._projects_title = caption("Or go on with a project", strong=True)
        self._files_title = caption("Or go back to", strong=True)
        title = Text("Open a table to begin", size="verdict", strong=True)
        steps = Text(
            "Choose a CSV, Excel or ARFF file, or drop one on this window. Then pick the column to "
            "predict and click Train and test. Naive Bayes learns from most of the rows, and is "
            "tested on the rest.",
            size="body",
        )
        content = panel(
            down(
                title,
                steps,
                across(self.open_button, paste, None),
                *(self._projects_title, self._projects, self._files_title, self._files),
                caption("Or try a sample", strong=True),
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
        projects = self._settings.recent_projects
        files = [path for path in self._settings.recent if path not in projects]
        self.recent_buttons = [
            *self._fill(self._projects_title, self._projects, projects),
            *self._fill(self._files_title, self._files, files),
        ]
        tab_after(self._paste, self.recent_buttons)

    def _fill(self, title: QWidget, row: QBoxLayout, paths: list[Path]) -> list[QPushButton]:
        while item := row.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        buttons = list(map(self._recent_button, paths[:_RECENT_SHOWN]))
        for made in buttons:
            row.addWidget(made)
        row.addStretch(1)
        title.setHidden(not paths)
        return buttons

    def _recent_button(self, path: Path) -> QPushButton:
        name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 180)
        return button(menu_text(name), partial(self.path_chosen.emit, path), str(path))
