"""What the empty window shows: the ways to begin."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from nbgui import theme
from nbgui.settings import Settings
from nbgui.widgets.buttons import button
from nbgui.widgets.entry import Entry
from nbgui.widgets.layout import (
    across,
    caption,
    clear,
    down,
    panel,
    rule,
    scrolling,
    surface,
    tab_after,
)
from nbgui.widgets.text import Text, tooltip
from nbresources import SAMPLES

_RECENT_SHOWN, _LEAST_FILES_SHOWN = 5, 2
_ROOMY_HEIGHT = 640


class Start(QWidget):
    open_asked = Signal()
    paste_asked = Signal()
    type_asked = Signal()
    path_chosen = Signal(object)
    # Carries the name of one of the rail's places.
    place_asked = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.recent_buttons: list[Entry] = []
        self._recent = down(spacing=0)
        self._no_recent = Text("Your projects and files will be listed here.", muted=True)
        self._drop = self._build_drop()
        self._samples = _Samples(self)
        lists = across(
            (down(caption("Recent", size="heading"), self._no_recent, self._recent, None), 4),
            (down(caption("Samples", size="heading"), self._samples, None), 5),
            spacing=24,
        )
        self._lead = Text(
            "Pick the column to predict, and train. Naive Bayes shows its working.",
            muted=True,
        )
        title = down(caption("Start with a table", size="welcome"), self._lead, spacing=2)
        self._body = down(title, (self._drop, 100), lists, None, down(rule(), self._build_places()))
        self.setLayout(down(scrolling(panel(self._body))))
        settings.recent_changed.connect(self._show_recent)
        self._show_recent()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_roomy = self.height() >= theme.scaled(_ROOMY_HEIGHT)
        self._body.setContentsMargins(*((48, 32, 48, 16) if is_roomy else (24, 12, 24, 4)))
        self._body.setSpacing(24 if is_roomy else 12)

    def _build_drop(self) -> QFrame:
        self.open_button = button(
            "&Open a file…", self.open_asked.emit, look="primary", icon="folder-open"
        )
        tip = "Cells that you have copied from a spreadsheet, with their headings."
        self._paste = button("&Paste a table", self.paste_asked.emit, tip, icon="clipboard-paste")
        tip = "Type a small table of your own, cell by cell."
        self._type = button("&Type a table", self.type_asked.emit, tip, icon="pencil-line")
        hint = caption("Drop a CSV, Excel or ARFF file here", muted=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = across(None, self.open_button, self._paste, self._type, None)
        drop = surface("drop", down(None, hint, buttons, None, margin=8))
        drop.setMaximumHeight(theme.scaled(150))
        return drop

    def _build_places(self) -> QWidget:
        calculator, learn = (
            partial(self.place_asked.emit, name) for name in ("calculator", "learn")
        )
        work = Entry(
            "tile", "calculator", "Work a Bayes problem", "Your numbers, step by step", calculator
        )
        course = Entry(
            "tile", "graduation-cap", "Take the course", "New to Bayes' rule? Begin here", learn
        )
        return panel(across((work, 4), (course, 5), spacing=24))

    def _show_recent(self) -> None:
        projects = self._settings.recent_projects
        files = [path for path in self._settings.recent if path not in projects]
        projects = projects[: _RECENT_SHOWN - len(files[:_LEAST_FILES_SHOWN])]
        clear(self._recent)
        self.recent_buttons = [
            *(self._add_recent("package", "Project", path) for path in projects),
            *(
                self._add_recent("file-text", "File", p)
                for p in files[: _RECENT_SHOWN - len(projects)]
            ),
        ]
        self._no_recent.setHidden(bool(self.recent_buttons))
        tab_after(self._type, self.recent_buttons)

    def _add_recent(self, icon: str, what: str, path: Path) -> Entry:
        detail = f"{what} in {path.parent.name or path.parent}"
        made = Entry("two lines", icon, path.name, detail, partial(self.path_chosen.emit, path))
        made.setToolTip(tooltip(str(path)))
        self._recent.addWidget(made)
        return made


class _Samples(QWidget):
    def __init__(self, start: Start) -> None:
        super().__init__()
        self._entries = []
        for sample in SAMPLES:
            chosen = partial(start.path_chosen.emit, sample.path)
            self._entries.append(Entry("line", sample.icon, sample.title, sample.about, chosen))
            self._entries[-1].setToolTip(tooltip(f"{sample.about}.\n{sample.credit}"))
        self.setLayout(down(*self._entries, spacing=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        indent = max(each.title_end for each in self._entries)
        widest = max(self.fontMetrics().horizontalAdvance(each.detail) for each in self._entries)
        for each in self._entries:
            each.indent = indent if indent + widest < self.width() else None
