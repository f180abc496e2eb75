"""The table of runs, in the order of one measure, and the choice of its measures."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from nbcore.evaluation.leaderboard import Criterion, Leaderboard
from nbcore.messages import listed
from nbcore.wording.differences import in_brief, told_apart
from nbcore.wording.leaderboard import HEADINGS, meaning, score, unranked
from nbgui.session.board import Board
from nbgui.session.run import TUNED_MARK, Run, ScoredRun
from nbgui.session.runs import Runs
from nbgui.widgets.buttons import button, with_menu
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn, text_columns
from nbgui.widgets.layout import across, caption, down, panel
from nbgui.widgets.pages import Segments
from nbgui.widgets.text import Text, tooltip

_RUNS_IN_VIEW = 6
# By how many of the columns Name and Test are beside it.
_SET_UP_LETTERS = 56, 44, 33
_USUAL: tuple[Criterion, ...] = ("accuracy", "auc", "log_loss", "cost")
_OTHERS = ("Table", "Target", "Set-up", "Accuracy", "AUC")
BEST_MARK, _UNLIKE, _PICKED = "★", "†", "‡"
_FOOTNOTES = {
    TUNED_MARK: "Its threshold was chosen on the test rows, so it is a little optimistic.",
    _PICKED: "Not ranked: a search found its columns in these very rows, which flatters it.",
}


class Listing(QWidget):
    restore_asked = Signal(object)
    # The measures or the list that is looked at are others.
    turned = Signal()
    selection_moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._board = Board((), (), None, None, False)
        self._shown = set(_USUAL)
        self._criterion: Criterion | None = None
        self._number: int | None = None
        self.lists = Segments("Which runs", "This table", "Others")
        self.lists.setTabToolTip(1, tooltip("Runs on other tables or targets, or with no test."))
        self.lists.currentChanged.connect(self.turned)
        self._title = caption("Leaderboard", size="heading")
        self.rank_by = chooser("Rank by", "The best run by this measure comes first.", 14)
        self.rank_by.activated.connect(lambda at: self._rank(self._criteria[at]))
        self.measures = button("Measures", tip="Choose the measures to show.", look="link")
        menu, self._ticks = with_menu(self.measures), {}
        for criterion, heading in HEADINGS.items():
            tick = self._ticks[criterion] = menu.addAction(heading.title)
            tick.setCheckable(True)
            tick.setToolTip(tooltip(heading.meaning))
            tick.triggered.connect(partial(self._toggle, criterion))
        self._ranking = panel(
            across(self.measures, 8, caption("Rank by", self.rank_by, muted=True), self.rank_by)
        )
        self.grid = Grid("Runs", by_rows=True, fills=True)
        self.grid.link_followed.connect(lambda entry: self.restore_asked.emit(self.runs[entry]))
        self.grid.moved_to.connect(self._select)
        self.grid.horizontalHeader().sectionClicked.connect(self._heading_clicked)
        self._headed: dict[int, Criterion] = {}
        self._footnotes = Text("", "caption", muted=True)
        head = across(self._title, self.lists, None, self._ranking)
        self.setLayout(down(head, self.grid, self._footnotes, spacing=4))

    @property
    def leaderboard(self) -> Leaderboard | None:
        """None while the other runs are listed."""
        return None if self.lists.currentIndex() else self._board.leaderboard

    @property
    def runs(self) -> Runs:
        return self._board.own if self.leaderboard else self._board.others

    @property
    def criterion(self) -> Criterion:
        assert self.leaderboard
        is_offered = self._criterion in self._criteria
        return (
            self._criterion if self._criterion and is_offered else self.leaderboard.usual_criterion
        )

    @property
    def in_order(self) -> list[Run]:
        board, runs = self.leaderboard, self.runs
        return [runs[at] for at in board.order(self.criterion)] if board else list(runs)

    @property
    def selected(self) -> Run:
        """Until one is picked, the present run or else the newest."""
        picked = (run for run in self.runs if run.number == self._number)
        usual = self._board.present if self._board.present in self.runs else None
        return next(picked, usual or self.runs[0])

    @property
    def _criteria(self) -> list[Criterion]:
        return self.leaderboard.criteria if self.leaderboard else []

    def take(self, board: Board) -> None:
        """A new run or result is looked at; a new name or note leaves all as it is."""
        earlier, self._board = self._board, board
        present = [each.present and each.present.number for each in (earlier, board)]
        known = {run.number for run in (*earlier.own, *earlier.others)}
        new = [run.number for run in board.own if run.number not in known]
        is_moved = bool(new) or present[0] != present[1] or bool(board.own and not earlier.own)
        if is_moved:
            self._number = new[0] if new and known else None
        if is_moved or not (board.own and board.others):
            self.lists.show_choice(int(not board.own or board.present in board.others))
        self.lists.setVisible(bool(board.own and board.others))
        self._title.setVisible(self.lists.isHidden())
        self._title.setText("Leaderboard" if board.own else "Not ranked")

    def look_at(self, number: int) -> None:
        self._number = number
        self.lists.setCurrentIndex(0)

    def fill(self, colors: Mapping[int, int], is_roomy: bool) -> None:
        """`colors` has that of each run that is drawn, by its number."""
        runs, board = self.runs, self.leaderboard
        columns = [self._restoring(runs)]
        if any(run.is_annotated for run in runs):
            columns.append(_names(runs))
        self._ranking.setVisible(board is not None)
        self._headed, marks = {}, [self._mark(at) for at in range(len(runs))]
        if board:
            columns += _set_ups(runs, marks, colors, is_roomy)
            for criterion in self._offer_measures():
                self._headed[len(columns)] = criterion
                columns.append(_measure(board, criterion, runs))
        else:
            columns += text_columns(_OTHERS, list(map(_as_other, runs)), 3)
        marks += [TUNED_MARK for run in runs if run.is_flattered]
        notes = [f"{mark} {note}" for mark, note in _FOOTNOTES.items() if mark in marks]
        if board:
            notes += [f"{_UNLIKE} {x}" for x in unranked(board, [run.number for run in runs])]
        self._footnotes.setText("\n".join(notes))
        self._footnotes.setVisible(bool(notes))
        order, scrolled = self.in_order, self.grid.scrolled
        with QSignalBlocker(self.grid):
            entries = np.array(list(map(runs.index, order)))
            self.grid.show_columns(columns, entries, lambda at: f"Run {runs[at].number}")
            self.grid.fit_height(_RUNS_IN_VIEW)
            self.grid.scroll_back(scrolled, -1)
            self.grid.selectRow(order.index(self.selected))

    def _offer_measures(self) -> list[Criterion]:
        """Gives those to show, which the one that ranks is always among."""
        criteria = self._criteria
        shown = [each for each in criteria if each in self._shown or each == self.criterion]
        set_items(
            self.rank_by, [HEADINGS[x].title for x in criteria], criteria.index(self.criterion)
        )
        for criterion, tick in self._ticks.items():
            tick.setVisible(criterion in criteria)
            tick.setChecked(criterion in shown)
            tick.setEnabled(criterion != self.criterion)
        return shown

    def _restoring(self, runs: Runs) -> GridColumn:
        present = self._board.present
        in_use = present if self._board.is_present_set_up else None
        return GridColumn(
            "",
            lambda at: "In use" if runs[at] is in_use else "Restore",
            "Bring back a run's set-up and its result.",
            ink=lambda at: "text" if runs[at] is in_use else "accent",
            sign=lambda at: ("eye", "text") if runs[at] is present else None,
            cell_tip=lambda at: (
                "The other tabs show this run's result."
                if runs[at] is present
                else "Bring back this run's set-up and its result."
            ),
            is_link=True,
        )

    def _mark(self, at: int) -> str:
        if (board := self.leaderboard) is None or at in board.ranked:
            return ""
        return _UNLIKE if board.entrants[at].is_honest else _PICKED

    def _heading_clicked(self, place: int) -> None:
        if place in self._headed:
            self._rank(self._headed[place])

    def _rank(self, criterion: Criterion) -> None:
        self._criterion = criterion
        self._shown.add(criterion)
        self.turned.emit()

    def _toggle(self, criterion: Criterion) -> None:
        self._shown ^= {criterion}
        self.turned.emit()

    def _select(self, entry: int) -> None:
        self._number = self.runs[entry].number
        self.selection_moved.emit()


def _as_other(run: Run) -> tuple[str, ...]:
    set_up = run.set_up
    accuracy, _, auc, _ = run.scores if isinstance(run, ScoredRun) else (run.test, "", "", "")
    return set_up.table, set_up.recipe.target, in_brief(set_up), accuracy, auc


def _names(runs: Runs) -> GridColumn:
    return GridColumn(
        "Name",
        lambda at: runs[at].name,
        sign=lambda at: ("sticky-note", "muted") if runs[at].note else None,
        cell_tip=lambda at: runs[at].note or runs[at].name,
    )


def _set_ups(
    runs: Runs, marks: list[str], colors: Mapping[int, int], is_roomy: bool
) -> list[GridColumn]:
    """The test is told only as far as the runs differ in it."""
    texts = [in_brief(run.set_up) for run in runs]
    has_tests = is_roomy and len({run.test for run in runs}) > 1
    if is_roomy:
        beside = has_tests + any(run.is_annotated for run in runs)
        texts = told_apart([run.settings for run in runs], _SET_UP_LETTERS[beside])
    tests = [run.test.split(", ") for run in runs]
    tests = [[x for x in own if not all(x in each for each in tests)] or own[:1] for own in tests]
    set_up = GridColumn(
        "Set-up",
        lambda at: f"{marks[at]} {texts[at]}".strip(),
        "Its columns, and each choice that is not the usual one. The dot is its curve's colour.",
        cell_tip=lambda at: f"{listed(runs[at].settings, 12)}; {runs[at].test}",
        swatch=lambda at: colors.get(runs[at].number),
    )
    test = GridColumn("Test", lambda at: ", ".join(tests[at]), cell_tip=lambda at: runs[at].test)
    return [set_up, test] if has_tests else [set_up]


def _measure(board: Leaderboard, criterion: Criterion, runs: Runs) -> GridColumn:
    heading, best = HEADINGS[criterion], board.best(criterion)
    best = best if len(best) < len(board.ranked) else []

    def text(at: int) -> str:
        return score(board, at, criterion) + TUNED_MARK * (
            heading.follows_rule and runs[at].is_flattered
        )

    return GridColumn(
        heading.title,
        lambda at: f"{BEST_MARK} {text(at)}" if at in best else text(at),
        f"{meaning(board, criterion)} {BEST_MARK} marks the best. Click to rank by it.",
        is_number=True,
        copied=text,
        ink=lambda at: "text" if at in board.ranked else "muted",
    )
