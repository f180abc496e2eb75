"""Opens and closes the editor, and asks before typing is given up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from nbcore.messages import Refusal, quoted
from nbgui.session.draft import Draft
from nbgui.session.editing import draft_of, open_draft
from nbgui.session.opening import Loaded
from nbgui.store import Store
from nbgui.tabs.classify.editor.page import SheetPage
from nbgui.tabs.classify.editor.side import SheetSide
from nbgui.tasks import Job
from nbgui.widgets import dialogs
from nbgui.widgets.banner import Banner


class Editor(QObject):
    """Its `side` and its `page` are for the tab to place, and to show while there is a draft."""

    def __init__(self, store: Store, error: Banner, loading: Job) -> None:
        """`loading` is the job that opens tables, so that the last one asked for wins."""
        super().__init__(error)
        self._store, self._error, self._loading = store, error, loading
        self.side, self.page = SheetSide(store), SheetPage(store, error)
        self.side.close_asked.connect(partial(self.when_given_up, self._close))
        self.side.name.returnPressed.connect(self.page.view.setFocus)
        self.page.view.left.connect(self._leave_the_cells)

    def start_blank(self) -> None:
        self.when_given_up(lambda: self._open("start typing a table", (0, 0), Draft()))

    def start_editing(self, row: int, column: int) -> None:
        now = self._store.analysis
        try:  # The field at fault could not be mended behind the editor.
            now.form.carried_over(now.table.reading.options)
        except Refusal as refusal:
            self._error.refuse(refusal)
            return
        opened = partial(self._open, "start editing the table", (row + 1, column))
        self._loading.start(lambda _: draft_of(now.table.source), opened, self._error.refuse)

    def finish(self, show: Callable[[str, Loaded], object], kept: Callable[[], object]) -> None:
        """`show` gets the name of the step, and the table. If nothing has changed, it is `kept`."""
        self._store.settling.emit()
        draft, now = self._store.session.draft, self._store.session.analysis
        if draft and draft.is_edit and now and not draft.is_changed:
            self._close()
            kept()
        elif draft:
            name = f"use {'the edits' if draft.is_edit else 'the typed table'}"
            work = partial(open_draft, draft, now)
            self._loading.start(work, partial(show, name), self._error.refuse, "Reading the table")

    def when_given_up(self, proceed: Callable[[], object]) -> None:
        self._store.settling.emit()
        draft = self._store.session.draft
        if not (draft and draft.is_changed and (draft.is_edit or draft.sheet.rows)):
            proceed()
            return
        what = "Your changes to" if draft.is_edit else "The cells of"
        question = (
            f"{what} {quoted(draft.plate.name)} are not in use yet. Discard them?\n\n"
            "Undo brings them back."
        )
        dialogs.ask(self.page, "Discard the typing", question, {"&Discard": proceed}, "Keep typing")

    def _open(self, step_name: str, cell: tuple[int, int], draft: Draft) -> None:
        self._error.hide()
        self._store.change(step_name, draft=draft)
        self.page.view.go_to(*cell)
        self.page.view.setFocus()

    def _close(self) -> None:
        self._error.hide()
        self._store.change("close the editor", draft=None)

    def _leave_the_cells(self) -> None:
        (self.side.use if self.side.use.isEnabled() else self.side.name).setFocus()
