"""Joins the parts of the Runs page, and holds the name, the note and the deleting of a run."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from nbcore.messages import counted
from nbcore.wording.leaderboard import standing
from nbgui import theme
from nbgui.session.board import Board
from nbgui.session.history import is_keystroke
from nbgui.session.run import ScoredRun
from nbgui.session.runs import Runs, annotated, without
from nbgui.store import Store
from nbgui.tabs.classify.results.runs.listing import Listing
from nbgui.tabs.classify.results.runs.overlay import Overlay
from nbgui.tabs.classify.results.runs.pair import PairView
from nbgui.tabs.classify.results.runs.search import SearchCard
from nbgui.widgets import status
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import (
    across,
    caption,
    down,
    in_layout_order,
    page,
    panel,
    scrolling,
    tab_after,
)
from nbgui.widgets.text import show_text
from nbgui.widgets.verdict import Empty, Verdict

_NAME_LETTERS = 40
# A narrower page puts the curves under the comparison, and each set-up in brief.
_ROOMY_WIDTH = 780
_NOT_RANKED = "Such runs are not ranked. “Restore” brings back the table, set-up and result."


class RunsView(QWidget):
    restore_asked = Signal(object)
    train_asked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._is_behind, self._is_roomy = store, False, True
        self._verdict, self.search = Verdict(), SearchCard(store)
        self.listing, self.pair, self.overlay = Listing(), PairView(), Overlay()
        self.grid = self.listing.grid
        self.name = QLineEdit(maxLength=_NAME_LETTERS, placeholderText="a name")
        self.note = QLineEdit(placeholderText="a note: what you tried, and why")
        self.name.setAccessibleName("The run's name")
        self.note.setAccessibleName("Your note on the run")
        self._selected = caption("", strong=True)
        delete = button("Delete", self._delete, "Delete this run.", look="quiet", icon="trash-2")
        self._halves = across((self.pair, 5), (self.overlay, 4), spacing=24)
        body = page(
            across((self._verdict, 1), down(self.search.button, None), spacing=16),
            self.search,
            down(self.listing, across(self._selected, (self.name, 1), (self.note, 2), delete)),
            (self._halves, 1),
        )
        self._page = scrolling(panel(body))
        hint = "Each result is listed here, so that you can rank them, compare two, or go back."
        train = button("Train the first", self.train_asked.emit)
        self._empty = Empty("history", "No runs yet", hint, train)
        self.setLayout(down(self._page, self._empty))
        self._page.hide()
        stops = (x for x in in_layout_order(body) if x.focusPolicy() & Qt.FocusPolicy.TabFocus)
        tab_after(self.search.button, (x for x in stops if x is not self.search.button))
        self._wire()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_roomy, ways = self.width() >= theme.scaled(_ROOMY_WIDTH), QBoxLayout.Direction
        if is_roomy != self._is_roomy:
            self._is_roomy = is_roomy
            self._halves.setDirection(ways.LeftToRight if is_roomy else ways.TopToBottom)
            self._fall_behind()

    def _wire(self) -> None:
        self.name.textEdited.connect(partial(self._annotate, "name", "name"))
        self.note.textEdited.connect(partial(self._annotate, "note", "write a note on"))
        self.listing.restore_asked.connect(self.restore_asked)
        self.search.listed.connect(self._compare)
        for signal in (self.listing.turned, self.pair.other_chosen, self.overlay.changed):
            signal.connect(self._fill)
        self.listing.selection_moved.connect(self._follow_selection)
        self._store.leaving.connect(self.pair.choose)
        self._store.leaving.connect(self.overlay.forget_choice)
        self._store.watch_analysis(
            lambda now: (now.runs, now.table, now.form.target, now.made_from, now.is_result_stale),
            lambda _: self._fall_behind(),
        )

    def _fall_behind(self) -> None:
        self._is_behind = True
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._is_behind and (now := self._store.session.analysis):
            self._is_behind = False
            self._page.setVisible(bool(now.runs))
            self._empty.setVisible(not now.runs)
            self.listing.take(Board.of(now))
            self._fill()

    def _fill(self) -> None:
        listing = self.listing
        if not listing.runs:
            return
        if board := listing.leaderboard:
            titles = [run.title for run in listing.runs]
            self._verdict.say(*standing(board, listing.criterion, titles))
        else:
            self._verdict.say(_unranked(listing.runs), _NOT_RANKED)
        self._show_selected()
        listing.fill(self.overlay.colors, self._is_roomy)

    def _follow_selection(self) -> None:
        """The list is left as it is, since a click on it may be under way."""
        self._show_selected()
        self.grid.viewport().update()

    def _show_selected(self) -> None:
        run, board = self.listing.selected, self.listing.leaderboard
        self._selected.setText(f"Run {run.number}")
        show_text(self.name, run.name)
        show_text(self.note, run.note)
        others = [each for each in self.listing.in_order if each is not run]
        self.pair.show_pair(run, others)
        first = [run, *filter(None, [self.pair.other])]
        drawn = [*first, *(each for each in others if each not in first)] if board else [run]
        self.overlay.setVisible(isinstance(run, ScoredRun))
        if isinstance(run, ScoredRun):
            own = run.outcome.subject.classes[run.card.positive]
            scored = [each for each in drawn if isinstance(each, ScoredRun)]
            self.overlay.draw(scored, board.positive if board else own)

    def _compare(self, number: int, other: int) -> None:
        self._catch_up()
        self.listing.look_at(number)
        self.pair.choose(other)
        self._fill()

    def _annotate(self, key: str, verb: str, text: str) -> None:
        run, runs = self.listing.selected, self._store.analysis.runs
        merges = is_keystroke(getattr(run, key), text)
        self._change(f"{verb} run {run.number}", annotated(runs, run.number, **{key: text}), merges)

    def _delete(self) -> None:
        number = self.listing.selected.number
        self._change(f"delete run {number}", without(self._store.analysis.runs, number))
        status.tell(self, f"Deleted run {number}. Undo brings it back.")

    def _change(self, name: str, runs: Runs, merges: bool = False) -> None:
        self._store.change(name, merges, analysis=replace(self._store.analysis, runs=runs))


def _unranked(runs: Runs) -> str:
    scored = sum(isinstance(run, ScoredRun) for run in runs)
    parts = (
        scored and f"{counted(scored, 'run is', 'runs are')} of another table or target",
        len(runs) - scored and f"{counted(len(runs) - scored, 'run')} had no test",
    )
    return f"{', and '.join(each for each in parts if each)}."
