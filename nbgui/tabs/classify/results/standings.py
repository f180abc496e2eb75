"""The Result page's strip of other models on the same splits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from nbcore.evaluation.rivals import NAMES, Standings
from nbcore.progress import Progress
from nbcore.wording import rivals as wording
from nbgui import theme
from nbgui.tasks import Job
from nbgui.widgets.buttons import button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_cells import PADDING, SIGN_ROOM
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.icons import Ink
from nbgui.widgets.items import Index
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.painting import paint_hairline
from nbgui.widgets.text import Line, Text

_ROW_HEIGHT, _HEAD_HEIGHT = 24, 26
_RANGES_AT = 2
_SIGNS: Mapping[int, tuple[str, Ink]] = {
    1: ("arrow-up", "text"),
    0: ("equal-approximately", "muted"),
    -1: ("arrow-down", "muted"),
}


@dataclass(frozen=True)
class _Row:
    figures: Mapping[str, str]
    gap: str
    gap_in_full: str
    lead: int
    # Where its dot and its line are. More is better, so a cost is negative.
    merit: float
    interval: tuple[float, float]
    interval_in_full: str


@dataclass(frozen=True)
class _Shown:
    """All in words and plain numbers, since working them out goes over every tested row."""

    rows: Mapping[str, _Row]
    baseline: float
    sentence: str
    # For a button by the verdict, and its reason; if the other mode really does better.
    offer: tuple[str, str] | None

    @classmethod
    def of(cls, standings: Standings, progress: Progress) -> "_Shown":
        rows = {
            row.name: _Row(
                wording.figures(row),
                wording.gap(row),
                wording.gap_in_full(row),
                row.lead,
                row.accuracy if row.cost is None else -row.cost,
                row.interval if row.cost is None else (-row.cost, -row.cost),
                wording.interval(row, standings),
            )
            for row in standings.rows
        }
        sentence = " ".join([wording.verdict(standings), *wording.notes(standings)]).strip()
        offer = wording.offer(standings)
        has_costs = standings.result.model.decision.has_costs
        baseline = -standings.guessing_cost if has_costs else standings.baseline
        return cls(rows, baseline, sentence, (offer, wording.modes(standings)) if offer else None)


class StandingsStrip(QWidget):
    start_asked, stop_asked, switch_asked = Signal(), Signal(), Signal()
    # Carries the text of a button and its reason, or None.
    offered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._standings: Standings | None = None
        self._shown: _Shown | None = None
        self._is_running = self._is_behind = False
        self._wording = Job(self, "views")
        self.heading, self.status = caption("", size="heading"), Line(muted=True)
        self.status.setMinimumHeight(theme.scaled(_HEAD_HEIGHT))
        self.start = button("Test the others", self.start_asked.emit, wording.PURPOSE, look="link")
        self.stop = button("Stop", self.stop_asked.emit, "Stop testing the others.", look="link")
        self.grid, self.sentence = Grid("Other models on the same test", fills=True), Text()
        self.grid.verticalHeader().setDefaultSectionSize(theme.scaled(_ROW_HEIGHT))
        self.grid.link_followed.connect(self._follow_link)
        self._ranges = _Ranges(self.grid)
        head = across(self.heading, (self.status, 1), self.start, self.stop, spacing=12)
        self.setLayout(down(head, self.grid, 4, self.sentence, spacing=0))

    @property
    def usual_height(self) -> int:
        """With two lines for its sentence, so that nothing moves as that grows."""
        head = max(theme.scaled(_HEAD_HEIGHT), self.stop.sizeHint().height())
        return head + self.grid.height() + 4 + 2 * self.fontMetrics().lineSpacing()

    def show_standings(self, standings: Standings | None, is_running: bool) -> None:
        """Until the new figures are ready the last ones stay, if they are of the same test."""
        last = self._standings
        self._standings, self._is_running, self._is_behind = standings, is_running, True
        self._wording.cancel()
        if not (standings and last and standings.result.held_out is last.result.held_out):
            self._shown = None
            self.offered.emit(None)
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fill()

    def _catch_up(self) -> None:
        if self._standings and self._is_behind and self.isVisible():
            self._is_behind = False
            self._fill()
            self._wording.start(partial(_Shown.of, self._standings), self._take)

    def _take(self, shown: _Shown) -> None:
        self._shown = shown
        self._fill()
        self.offered.emit(shown.offer)

    def _fill(self) -> None:
        if (standings := self._standings) is None:
            return
        shown, is_idle = self._shown, bool(standings.waiting) and not self._is_running
        self.heading.setText(wording.heading(standings))
        self.status.setText(wording.wait(standings) if is_idle else "")
        self.start.setVisible(is_idle)
        self.stop.setVisible(bool(standings.waiting) and self._is_running)
        self.sentence.setText((shown and shown.sentence) or wording.PURPOSE)
        rows = [shown.rows.get(name) if shown else None for name in NAMES]
        columns = self._columns(standings, rows)
        self._ranges.show_rows(rows, shown.baseline if shown else None, standings.own_name)
        # On a narrow page the picture goes, and then the figures that matter least.
        for spared in ("", wording.RANGES, "Log-loss", "Ranking (AUC)"):
            columns = [each for each in columns if not spared or each.title != spared]
            if sum(map(self._room_for, columns)) <= self.width():
                break
        self.grid.show_columns(columns, len(NAMES))
        has_ranges = columns[_RANGES_AT].title == wording.RANGES
        self.grid.setItemDelegateForColumn(
            _RANGES_AT, self._ranges if has_ranges else self.grid.itemDelegate()
        )
        self.grid.fit_height(len(NAMES))

    def _room_for(self, column: GridColumn) -> int:
        texts = column.title, column.longest, *map(column.text, range(len(NAMES)))
        return (
            max(map(self.grid.title_room, texts)) + 2 * PADDING + 3 + SIGN_ROOM * bool(column.sign)
        )

    def _columns(self, standings: Standings, rows: Sequence[_Row | None]) -> list[GridColumn]:
        own, other = map(NAMES.index, (standings.own_name, standings.other_name))
        gaps = [
            row.gap if row else self._state(standings, x)
            for x, row in zip(NAMES, rows, strict=True)
        ]
        uses = ["Use" if x and at == other else "" for at, x in enumerate(rows)]
        leads = [_SIGNS[row.lead] if row and at != own else None for at, row in enumerate(rows)]
        figures = [row.figures if row else {} for row in rows]
        columns = [
            GridColumn(
                "Model",
                lambda at: wording.title(NAMES[at]),
                cell_tip=lambda at: wording.PURPOSES[NAMES[at]],
            ),
            GridColumn(
                wording.gap_heading(standings),
                gaps.__getitem__,
                wording.GAP_MEANING,
                ink=lambda at: "text" if (row := rows[at]) and row.lead > 0 else "muted",
                sign=leads.__getitem__,
                longest="Worse probabilities",
                cell_tip=lambda at: row.gap_in_full if (row := rows[at]) else "",
            ),
            GridColumn(
                wording.RANGES,
                lambda _: "",
                wording.ranges_meaning(standings),
                bar=lambda _: 0,
                copied=lambda at: row.interval_in_full if (row := rows[at]) else "",
            ),
            *(
                GridColumn(title, partial(_figure, figures, title), tip, True)
                for title, tip in wording.figure_headings(standings).items()
            ),
            GridColumn("", uses.__getitem__, is_number=True, is_link=True, longest="Use"),
        ]
        return [replace(each, fill=partial(_tint, own)) for each in columns]

    def _state(self, standings: Standings, name: str) -> str:
        if name in standings.tested:
            return ""
        if not self._is_running or name in standings.refusals:
            return "Not tested"
        return "Testing…" if name == standings.waiting[0] else "Waiting"

    def _follow_link(self, at: int) -> None:
        if self._standings and self._standings.other and NAMES[at] == self._standings.other_name:
            self.switch_asked.emit()


def _figure(figures: Sequence[Mapping[str, str]], title: str, at: int) -> str:
    return figures[at].get(title, "")


def _tint(own: int, at: int) -> QColor | None:
    return QColor(theme.scheme().tint) if at == own else None


class _Ranges(QStyledItemDelegate):
    """Each accuracy on its interval, or each cost, as a dot; and a dashed line for guessing."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self.show_rows([], None, "")

    def show_rows(self, rows: Sequence[_Row | None], baseline: float | None, own: str) -> None:
        self._rows, self._baseline, self._own = rows, baseline, own

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, box = theme.scheme(), option.rect
        is_own = NAMES[index.row()] == self._own
        if is_own:
            painter.fillRect(box, QColor(colors.tint))
        paint_hairline(painter, box)
        if (baseline := self._baseline) is None:
            return
        ends = [baseline, *(end for row in self._rows if row for end in row.interval)]
        low, span, room = min(ends), max(max(ends) - min(ends), 0.01), box.width() - 3 * PADDING

        def place(share: float, y: float = box.top() + box.height() / 2) -> QPointF:
            return QPointF(box.left() + 1.5 * PADDING + room * (share - low) / span, y)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colors.edge), 1, Qt.PenStyle.DashLine))
        painter.drawLine(place(baseline, box.top()), place(baseline, box.bottom()))
        if row := self._rows[index.row()]:
            ink = QColor(colors.text if is_own else colors.bar)
            painter.setPen(QPen(ink, 2, c=Qt.PenCapStyle.RoundCap))
            painter.setBrush(ink)
            painter.drawLine(*map(place, row.interval))
            painter.drawEllipse(place(row.merit), 3, 3)
        painter.restore()
