"""The training rows beside the tables, with those behind one number lit."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QColor, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from nbcore.arrays import Floats, Ints
from nbcore.formatting import count_text
from nbcore.insight.training_tables import Behind, Light, Spot, TrainingTables
from nbcore.likelihoods.tabulation import spelled
from nbcore.model.trained import Trained
from nbcore.wording import training as wording
from nbgui import theme
from nbgui.colors import mixed
from nbgui.tasks import Job
from nbgui.widgets.buttons import icon_button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_cells import headings_height
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.icons import Ink
from nbgui.widgets.layout import across, down, keep_room
from nbgui.widgets.table_columns import class_column, data_columns
from nbgui.widgets.text import Line, Text

_ROW_HEIGHT = 24
_MOST_COLUMNS = 6
_SETTLING_MILLISECONDS = 60
# How much of the class's colour a row has.
_DEPTHS = {Light.COUNTED: 0.28, Light.AMONG: 0.09}


class LitRows(QWidget):
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._finding = Job(self, "views")
        # Lists the rows. Which columns fit depends on the width, so it waits until that is known.
        self._relist: Callable[[], None] | None = None
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settling.timeout.connect(self._list_again)
        self.title, self.meaning = Line(strong=True), Text(size="caption", muted=True)
        self.dismiss = icon_button("x", "Put out the light", self.dismissed.emit)
        self.grid = Grid("Training rows", by_rows=True, fills=True)
        keep_room(self.dismiss)
        self.grid.verticalHeader().setDefaultSectionSize(theme.scaled(_ROW_HEIGHT))
        head = across((self.title, 1), self.dismiss)
        self.setLayout(down(head, self.meaning, (self.grid, 1), spacing=0))

    def show_unlit(self, trained: Trained) -> None:
        self._finding.cancel()
        self._say("The rows", wording.about_rows(trained), is_lit=False)
        self._relist = partial(self._list, trained, None, len(trained.dataset.rows), None, 0)
        self._list_again()

    def light(self, tables: TrainingTables, spot: Spot) -> None:
        said, term = wording.about(tables, spot), tables.tables[spot.table].term
        name = term.name if term else None
        height = self.height() - self.dismiss.height() - headings_height(self.grid)
        in_view = (height - self._meaning_height()) // theme.scaled(_ROW_HEIGHT)

        def find(_: object) -> tuple[Behind, Ints]:
            behind = tables.behind(spot)
            return behind, behind.order(max(in_view, 1))

        def show(found: tuple[Behind, Ints]) -> None:
            self._say(*said, is_lit=True)
            behind, order = found
            self._relist = partial(self._list, tables.trained, name, order, behind, spot.owner)
            self._list_again()

        self._finding.start(find, show)

    def let_go(self) -> None:
        self._finding.cancel()
        self._relist = None
        self.grid.show_columns([], 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._settling.start()

    def showEvent(self, event: QShowEvent) -> None:
        if not len(self.grid.entries):
            self._settling.start()

    def _list_again(self) -> None:
        self._settling.stop()
        if self._relist and self.isVisible():
            self._relist()
        else:
            self.grid.show_columns([], 0)

    def _meaning_height(self) -> int:
        """Room for two lines at least, so that the rows seldom move from one number to the next."""
        return 2 * self.meaning.fontMetrics().lineSpacing() + 2

    def _say(self, title: str, meaning: str, *, is_lit: bool) -> None:
        self.title.setText(title)
        self.meaning.setText(meaning)
        self.meaning.setMinimumHeight(self._meaning_height())
        self.dismiss.setVisible(is_lit)

    def _list(
        self, trained: Trained, name: str | None, order: Ints | int, lit: Behind | None, owner: int
    ) -> None:
        """With as many columns as fit."""
        table, positions = trained.dataset.table, trained.dataset.rows.positions
        for columns in _choices(trained, name, lit.parts if lit else {}):
            self.grid.show_columns(
                [_lit(each, lit, owner) for each in columns],
                order,
                lambda at: f"{table.row_number(int(positions[at])):,}",
            )
            self.grid.updateGeometries()
            self.grid.fit_room()
            if self.grid.horizontalHeader().length() <= self.grid.viewport().width():
                break
        self.grid.scrollToTop()


def _choices(
    trained: Trained, name: str | None, parts: Mapping[str, Floats]
) -> Iterator[list[GridColumn]]:
    """Ways to list the rows, from the widest. Each has the column of that `name`."""
    model, dataset, rows = trained.model, trained.dataset, trained.dataset.rows

    def cells(*names: str) -> list[GridColumn]:
        columns = data_columns([dataset.columns[each] for each in names], rows.positions)
        return [replace(each, blank="missing") for each in columns]

    owner, weighing = class_column(model.recipe.target, "", model.classes, rows.truth), []
    if (weights := rows.weights) is not None:
        weighing = [GridColumn("Counts as", lambda at: count_text(weights[at]), is_number=True)]
    figures = [GridColumn(x, partial(_figure, y), is_number=True) for x, y in parts.items()]
    firsts = list(islice(model.columns, _MOST_COLUMNS))
    if name is None:
        for most in range(len(firsts), -1, -1):
            yield [owner, *weighing, *cells(*firsts[:most])]
        return
    domain, own = model.columns[name].domain, cells(name)
    if name in firsts and not figures:
        yield [owner, *weighing, *cells(*firsts)]
    if domain.is_text:
        yield [owner, *weighing, *figures, *own]
        yield [*weighing, *figures, *own]
        return
    yield [owner, *weighing, *own, *figures]
    if domain.is_numeric:
        own = [] if "x" in parts else [replace(own[0], title="x")]
        yield [owner, *weighing, *own, *figures]
    yield [*weighing, *own, *figures]
    yield [*weighing, *own, *figures[-1:]]


def _figure(values: Floats, at: int) -> str:
    return "" if math.isnan(values[at]) else spelled(values[at], 4)[0]


def _lit(column: GridColumn, lit: Behind | None, owner: int) -> GridColumn:
    column = replace(column, keys=None, tip="")
    if lit is None:
        return column

    def fill(at: int) -> QColor | None:
        colors, depth = theme.scheme(), _DEPTHS.get(Light(lit.lights[at]))
        return QColor(mixed(colors.page, colors.class_color(owner), depth)) if depth else None

    def ink(at: int) -> Ink:
        return "text" if lit.lights[at] else "edge"

    return replace(column, fill=fill, ink=ink)
