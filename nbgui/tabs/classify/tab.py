"""Opens tables, and shows Start until there is one, or the editor while one is typed.

Nothing here imports numpy or pandas, so that the window can appear before they have loaded.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from nbcore.file_copy import File
from nbcore.files import stamp_of
from nbcore.messages import Cure, Refusal, quoted
from nbcore.progress import Progress
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.classify.settings.steps import blank_set_up
from nbgui.tabs.classify.start import Start
from nbgui.tasks import Job
from nbgui.widgets import dialogs
from nbgui.widgets.banner import Banner, inset
from nbgui.widgets.layout import down, paint_later, panel, stack
from nbgui.widgets.place import Place
from nbresources import is_sample

if TYPE_CHECKING:
    from nbcore.tables.table import Table
    from nbgui.session.choices import Choices
    from nbgui.session.opening import Loaded
    from nbgui.tabs.classify.editor.editor import Editor
    from nbgui.tabs.classify.workbench import Workbench

_WIDTH_KEY, _WIDEST_SIDE = "panel_width", 800


class ClassifyTab(Place):
    open_asked = Signal()
    # A recent file or a sample was picked; the window knows which tab it belongs to.
    path_chosen = Signal(object)
    # The workbench now exists, and its signals can be wired.
    built = Signal(object)

    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(has_notes=False)
        self._store, self._settings = store, settings
        self._loading = Job(self, "opens")
        self.workbench: Workbench | None = None
        self.error = Banner("error", closable=True)
        self.start = Start(settings)
        self.start.open_asked.connect(self.open_asked)
        self.start.paste_asked.connect(self.paste)
        self.start.type_asked.connect(self.type_table)
        self.start.path_chosen.connect(self.path_chosen)
        self._blank = blank_set_up(self.open_asked.emit)
        self._sides, self._pages = stack(self._blank), stack(self.start)
        self.arrange(panel(down(inset(self.error), (self._pages, 1), spacing=0)), down(self._sides))
        self.set_side_width(min(settings.get(_WIDTH_KEY, 0), _WIDEST_SIDE))
        store.leaving.connect(self.error.hide)
        store.watch_session(lambda now: (now.analysis is None, now.draft is None), self._turn_page)
        # A table that is still being read would take the place of what is typed meanwhile.
        store.watch_session(lambda session: session.draft, self._loading.cancel)

    @cached_property
    def editor(self) -> "Editor":
        from nbgui.tabs.classify.editor.editor import Editor

        editor = Editor(self._store, self.error, self._loading)
        editor.side.use_asked.connect(self.use_draft)
        self._sides.addWidget(editor.side)
        self._pages.addWidget(editor.page)
        return editor

    def open(
        self,
        origin: "File | str | Table",
        choices: "Choices | None" = None,
        step_name: str = "",
        then: Callable[[], object] | None = None,
        lost: Path | None = None,
    ) -> None:
        """`origin` is a file, pasted text or a table. What is shown stays if it is refused."""
        if self.workbench:
            self.workbench.remember()
        stored = self._settings.choices_for(origin) if isinstance(origin, Path) else None

        def work(progress: Progress) -> "Loaded":
            from nbgui.session.opening import open_table

            return replace(open_table(origin, choices, stored, progress), lost=lost)

        read = partial(
            self._loading.start,
            work,
            partial(self._show, step_name, then),
            partial(self._refused, origin, choices, stored),
            f"Reading {origin.name if isinstance(origin, File) else 'the table'}",
        )
        if self._store.session.draft:
            self.editor.when_given_up(read)
        else:
            read()

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        if self._store.session.draft:
            self.editor.page.paste()
        elif "\n" in text.strip() or "\r" in text.strip():
            self.open(text)
        else:
            self.error.say(
                "The clipboard holds no table. In a spreadsheet, select the cells with their "
                "headings and copy them, then paste again."
            )

    def type_table(self) -> None:
        self.editor.start_blank()

    def edit_table(self, row: int = 0, column: int = 0) -> None:
        """Opens the editor on a cell of the table as it was read."""
        self.editor.start_editing(row, column)

    def use_draft(self, *, trains: bool = False) -> None:
        def train() -> None:
            if trains and self.workbench:
                self.workbench.train()

        self.editor.finish(lambda name, loaded: self._show(name, train, loaded), train)

    def remember(self) -> None:
        """Store the choices for the open file, and the set-up's width, for the next visit."""
        if self.workbench:
            self.workbench.remember()
        if self.splitter.isVisible():
            self._settings.set(_WIDTH_KEY, self.side.width())

    def build_workbench(self) -> "Workbench":
        """The workbench, which is made on the first call."""
        if self.workbench is None:
            from nbgui.tabs.classify.workbench import Workbench

            self.workbench = Workbench(self._store, self._settings, self.error, self.open)
            box = self.workbench.panel.table
            box.open_asked.connect(self.open_asked)
            box.paste_asked.connect(self.paste)
            box.type_asked.connect(self.type_table)
            box.edit_asked.connect(self.edit_table)
            self.workbench.tools.edit_asked.connect(self.edit_table)
            box.save_asked.connect(self._save_table)
            self._sides.addWidget(self.workbench.panel)
            self._pages.addWidget(self.workbench.pages)
            self.built.emit(self.workbench)
        return self.workbench

    def _turn_page(self) -> None:
        session = self._store.session
        bench = self.build_workbench() if session.analysis else None
        side: QWidget
        page: QWidget
        side, page = (bench.panel, bench.pages) if bench else (self._blank, self.start)
        if session.draft:
            side, page = self.editor.side, self.editor.page
        self._sides.setCurrentWidget(side)
        self._pages.setCurrentWidget(page)
        self.keep_room_for_notes(bool(bench or session.draft))
        if session.draft:
            self.editor.page.view.setFocus()

    def _save_table(self) -> None:
        from nbgui.tabs.classify.editor.saving import ask_to_save_table

        ask_to_save_table(self, self._store.session)

    def _show(self, step_name: str, then: Callable[[], object] | None, loaded: "Loaded") -> None:
        self.error.hide()
        workbench = self.build_workbench()
        paint_later(workbench.pages)
        path, name = loaded.table.reading.path, quoted(loaded.table.name)
        is_pasted = loaded.table.reading.pasted is not None
        workbench.show_table(
            loaded, step_name or ("paste a table" if is_pasted else f"open {name}")
        )
        if path and not is_sample(path) and stamp_of(path):
            self._settings.add_recent(path)
        if then:
            then()

    def _refused(
        self,
        origin: "File | str | Table",
        choices: "Choices | None",
        stored: object,
        refusal: Refusal,
    ) -> None:
        from nbgui.session.choices import Choices
        from nbgui.widgets.reading_cures import reading_offer

        tried = choices or Choices.from_json(stored) or Choices()
        offer = None
        if isinstance(origin, File | str):
            offer = reading_offer(
                self,
                refusal.cure,
                origin,
                tried.options,
                lambda options: self.open(origin, replace(tried, options=options)),
            )
        if refusal.cure is Cure.FIND_FILE and isinstance(origin, Path):
            found = partial(self.open, choices=choices or Choices.from_json(stored), lost=origin)
            offer = (
                "Find it…",
                partial(dialogs.ask_to_open, self, "Find the file", dialogs.TABLE_FILES, found),
            )
        self.error.say(refusal.message, offer)
