"""Any two columns side by side, by class: plotted, or counted in a cross-table."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.insight.looking import Look
from nbcore.insight.pairs import CrossTable, Marks, cross_table, has_scale, marks
from nbcore.insight.parts import Part
from nbcore.model.recipe import IGNORE
from nbcore.progress import Progress
from nbcore.wording import pairs as wording
from nbgui.plots.pairs import draw_marks
from nbgui.tabs.classify.data import queries
from nbgui.tabs.classify.data.cross_table import CrossTableView
from nbgui.tabs.classify.data.looks import Looks
from nbgui.tasks import Job
from nbgui.widgets.buttons import allow, button, icon_button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, down, page, stack
from nbgui.widgets.pages import Segments
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text

_PLOT, _TABLE = range(2)
_LONGEST_CHOOSER = 240


class PairView(QWidget):
    left = Signal()
    # Carries a Query.
    rows_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._job = Job(self, "views")
        self._looks: Looks | None = None
        # What was asked for last, which holds again once the columns allow it.
        self._wanted = _PLOT
        back = button("Back", self.left.emit, "To the table (Esc)", look="quiet", icon="arrow-left")
        self.first = chooser("First column", letters=4)
        self.second = chooser("Second column", letters=4)
        for box in (self.first, self.second):
            box.setMaximumWidth(_LONGEST_CHOOSER)
            box.activated.connect(self._count)
        swap = icon_button("arrow-left-right", "Swap the two columns", self._swap)
        self.way = Segments("How to show the two columns", "Plot", "Cross-table")
        self.way.currentChanged.connect(self._turn)
        self.plot, self.table = Plot("plot of two columns"), CrossTableView()
        self.table.cell_chosen.connect(self._list)
        self._stack = stack(self.plot, self.table)
        self.caption = Text(size="caption", muted=True)
        head = across(back, (self.first, 100), swap, (self.second, 100), None, self.way, spacing=4)
        layout = page(head, down((self._stack, 1), self.caption, spacing=4), spacing=12)
        layout.setContentsMargins(16, 8, 16, 8)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def start(self, looks: Looks, name: str) -> None:
        """The second column stays as it was, if it can."""
        second, self._wanted = self.second.currentText(), _PLOT
        is_fit = second != name and second in looks.columns
        self._offer(looks, name, second if is_fit else _partner(looks, name))
        self.second.setFocus()

    def follow(self, looks: Looks) -> bool:
        """Whether it is in use, and both columns are still there."""
        if goes_on := bool(self._looks) and all(name in looks.columns for name in self._names):
            self._offer(looks, *self._names)
        return goes_on

    def let_go(self) -> None:
        self._looks = None
        self._clear("")

    @property
    def _names(self) -> tuple[str, str]:
        return self.first.currentText(), self.second.currentText()

    def _offer(self, looks: Looks, first: str, second: str) -> None:
        self._looks, names = looks, looks.names
        set_items(self.first, names, names.index(first))
        set_items(self.second, names, names.index(second))
        self._count()

    def _swap(self) -> None:
        if self._looks:
            self._offer(self._looks, *self._names[::-1])

    def _turn(self, way: int) -> None:
        self._wanted = way
        self._count()

    def _clear(self, words: str) -> None:
        self._job.cancel()
        self.plot.say(words)
        self.table.let_go()
        self._stack.setCurrentWidget(self.plot)
        self.caption.clear()

    def _count(self) -> None:
        if self._looks:
            first, second = map(self._looks.of, self._names)
            self._clear("Counting…")
            work = partial(_paired, first, second, self._wanted == _PLOT)
            self._job.start(work, partial(self._show, first, second))

    def _show(self, first: Look, second: Look, found: tuple[Marks | CrossTable, bool]) -> None:
        (shown, can_plot), counting = found, first.counting
        classes = wording.class_names(counting)
        allow(self.way, can_plot, "A plot needs a column of many numbers, times or dates.")
        self.way.show_choice(_PLOT if isinstance(shown, Marks) else _TABLE)
        if isinstance(shown, CrossTable):
            rule = self._looks and self._looks.form.rule
            positive = counting.class_named(rule.positive if rule else None)
            self.table.show_table(shown, (first.name, second.name), classes, positive)
            self._stack.setCurrentWidget(self.table)
            self.caption.setText(wording.table_caption(first, positive))
        elif shown.complete:
            self.plot.draw(partial(draw_marks, shown, classes))
            self.caption.setText(wording.marks_caption(first, shown))
        else:
            self.plot.say("No row has a value in both columns. The cross-table counts them all.")

    def _list(self, down: Part | None, across: Part | None) -> None:
        self.rows_asked.emit(queries.behind_cell(self._names, (down, across)))


def _paired(
    first: Look, second: Look, wants_plot: bool, progress: Progress
) -> tuple[Marks | CrossTable, bool]:
    """Also whether the two can be plotted."""
    can_plot = has_scale(first) or has_scale(second)
    progress(0.5)
    return (marks if can_plot and wants_plot else cross_table)(first, second), can_plot


def _partner(looks: Looks, name: str) -> str:
    """The next column that is evidence; else any other."""
    names, form = looks.names, looks.form
    place = names.index(name)
    others = names[place + 1 :] + names[:place]
    used = (each for each in others if each not in form.roles and form.kind(each) != IGNORE)
    return next(used, others[0])
