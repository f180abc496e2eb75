"""The Result page's short list of the columns that matter most."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from nbcore.formatting import percent
from nbcore.insight.importance import bar_lengths, importances, rated
from nbcore.insight.rates import class_to_follow, model_rates
from nbcore.messages import quoted
from nbcore.model.trained import Trained
from nbcore.progress import Progress
from nbcore.wording import columns
from nbcore.wording.rates import RateWording, band_name
from nbgui import theme
from nbgui.tasks import Job
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, caption, down, scrolling
from nbgui.widgets.painting import RIGHT, paint_bar, paint_focus, paint_part_bar, write
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.rate_bars import RateBars
from nbgui.widgets.text import tooltip

_FEW_LINES, _MOST_LINES = 2, 10
_UNBOUNDED = 2**24 - 1
_LEAST_PITCH, _USUAL_PITCH, _MOST_PITCH = 24, 34, 44
_BAR_HEIGHT, _LEAST_BAR, _GAP = 14, 56, 12
_WORDY_WIDTH = 380


@dataclass(frozen=True)
class _Entry:
    name: str
    # The bar's length from 0 to 1, and that of its solid part.
    length: float
    solid: float
    factor: str
    # Where the class is commonest, and its rate there.
    where: str
    rate: str
    told: str


@dataclass(frozen=True)
class _Plan:
    """Where the bars start, their room, and where the peaks start; or 0, with no room for those."""

    bars: int = 0
    bar_room: int = 0
    peaks: int = 0


class MattersMost(QWidget):
    # A column's name; or nothing, for all of them.
    column_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._weighing, self._count, self._noun = Job(self, "views"), 0, ""
        self.chart = _Chart()
        for line in self.chart.lines:
            line.clicked.connect(partial(self._choose, line))
        self.link = button("", lambda: self.column_chosen.emit(""), look="link")
        self.keeping = PictureMenu(self.chart, "columns that matter most", floats=False)
        heading = caption("What matters most", size="heading")
        head = across(heading, None, self.link, self.keeping.button, spacing=4)
        # A model of very few columns leaves room for the first one's rates.
        self.rates = RateBars()
        self._under = scrolling(self.rates)
        self._under.hide()
        self.setLayout(down(head, (self.chart, 1), (self._under, 1), spacing=0))

    def show_result(self, result: Trained) -> None:
        self.let_go()
        self._count = len(result.model.terms)
        self._noun = " columns" if self._count == len(result.model.columns) else " terms"
        self._word_link()
        self._weighing.start(partial(_entries, result), self._show)

    def let_go(self) -> None:
        self._weighing.cancel()
        self.chart.show_entries("", [])
        self._under.hide()

    def _show(self, found: tuple[RateWording, list[_Entry]]) -> None:
        leading, entries = found
        has_room = len(entries) <= _FEW_LINES
        lines = theme.scaled(_USUAL_PITCH) * (len(entries) + 1)
        self.chart.setMaximumHeight(lines if has_room else _UNBOUNDED)
        self.chart.setMinimumHeight(lines if has_room else theme.scaled(3 * _LEAST_PITCH))
        heading = f"Where {quoted(leading.classes[leading.index], 20)} is commonest"
        is_belied = has_room and leading.rates.passes_over(leading.index)
        self.chart.show_entries(heading + " (rare values aside)" * is_belied, entries)
        self.rates.show_rates(leading)
        self._under.setVisible(has_room)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.scaled(260), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._word_link()

    def _word_link(self) -> None:
        whole = f"All {self._count:,}{self._noun}" if self._count > 1 else "Details"
        self.link.setAccessibleName(whole)
        is_wordy = self.width() >= theme.scaled(_WORDY_WIDTH)
        self.link.setText(whole if is_wordy else whole.removesuffix(self._noun))

    def _choose(self, line: "_Line") -> None:
        if line.entry:
            self.column_chosen.emit(line.entry.name)


def _entries(result: Trained, progress: Progress) -> tuple[RateWording, list[_Entry]]:
    """With the rates of the first."""
    model, ranked = result.model, importances(result, progress)
    leading = dict(islice(ranked.items(), _MOST_LINES))
    first = model_rates(result, next(iter(rated(ranked))))
    entries, index = [], class_to_follow(result, first)
    for (name, each), length, solid in zip(leading.items(), *bar_lengths(leading), strict=True):
        progress(1)
        note = columns.importance_note(model, name, each)
        entry = _Entry(name, length, solid, columns.typical_factor(each), "", "", note)
        if each.gain:
            rates = first if name == first.column else model_rates(result, name)
            told = RateWording(rates, model.recipe.target, model.classes, index)
            entry = replace(entry, told=f"{told.finding} {note}")
            if peak := rates.peak(index):
                where, rate = band_name(peak, quotes=True), percent(peak.rate(index), 0)
                entry = replace(entry, where=where, rate=rate)
        entries.append(entry)
    return RateWording(first, model.recipe.target, model.classes, index), entries


class _Chart(QWidget):
    """As many lines as fit, under their headings."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setToolTip(tooltip(columns.MOVES_MEANING))
        self.lines = [_Line(self) for _ in range(_MOST_LINES)]
        self.plan = _Plan()
        self._entries: list[_Entry] = []
        self._where = ""

    def show_entries(self, where: str, entries: list[_Entry]) -> None:
        self._where, self._entries = where, entries
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._entries:
            return
        head, plan, ink = QRect(0, 0, self.width(), self._head()), self.plan, theme.scheme().muted
        with QPainter(self) as painter:
            painter.setFont(theme.font("caption"))
            if plan.peaks:
                write(painter, head.adjusted(plan.bars, 0, 0, 0), columns.MOVES, ink)
                write(painter, head.adjusted(plan.peaks, 0, 0, 0), self._where, ink)
                last = max(line.geometry().bottom() for line in self.lines if line.entry)
                painter.fillRect(plan.peaks - _GAP + 2, 4, 1, last - 8, QColor(theme.scheme().line))
            else:
                write(painter, head, "How far each moves the odds", ink)

    def _head(self) -> int:
        return self.fontMetrics().height() + 6

    def _arrange(self) -> None:
        room = self.height() - self._head()
        few = min(room // theme.scaled(_LEAST_PITCH), 5)
        shown = self._entries[: max(room // theme.scaled(_USUAL_PITCH), few, 1)]
        pitch = min(room // max(len(shown), 1), theme.scaled(_MOST_PITCH))
        self.plan = self._planned(shown) if shown else _Plan()
        for at, line in enumerate(self.lines):
            line.show_entry(shown[at] if at < len(shown) else None)
            line.setGeometry(0, self._head() + at * pitch, self.width(), pitch)
        self.update()

    def _planned(self, entries: list[_Entry]) -> _Plan:
        width, measure = self.width(), self.fontMetrics().horizontalAdvance
        small = QFontMetrics(theme.font("caption")).horizontalAdvance
        factors = max(measure(each.factor) for each in entries) + _GAP
        names = max(measure(each.name) for each in entries) + _GAP
        names = min(names, width - factors - _LEAST_BAR)
        peaks = max(small(each.where) + small(each.rate) + _GAP for each in entries)
        peaks = max(peaks, small(self._where) + 2)
        if names + max(factors + _LEAST_BAR, small(columns.MOVES)) + _GAP + peaks > width:
            return _Plan(names, width - names - factors)
        return _Plan(names, width - names - factors - _GAP - peaks, width - peaks)


class _Line(QAbstractButton):
    def __init__(self, chart: _Chart) -> None:
        super().__init__(chart)
        self._chart = chart
        self.entry: _Entry | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.hide()

    def show_entry(self, entry: _Entry | None) -> None:
        self.entry = entry
        self.setVisible(entry is not None)
        if entry:
            self.setAccessibleName(f"{entry.name}, {entry.factor}")
            self.setAccessibleDescription(entry.told)
            self.setToolTip(tooltip(entry.told))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (entry := self.entry) is None:
            return
        colors, plan, box = theme.scheme(), self._chart.plan, self.rect()
        top = (box.height() - _BAR_HEIGHT) // 2
        bar = QRectF(plan.bars, top, max(plan.bar_room * entry.length, 2), _BAR_HEIGHT)
        with QPainter(self) as painter:
            if self.underMouse():
                paint_bar(painter, box, colors.panel)
            write(painter, QRect(0, 0, plan.bars - _GAP + 2, box.height()), entry.name, colors.text)
            paint_part_bar(painter, bar, plan.bar_room * entry.solid, colors.bar)
            write(painter, box.adjusted(round(bar.right()) + 8, 0, 0, 0), entry.factor, colors.text)
            if plan.peaks:
                painter.setFont(theme.font("caption"))
                write(painter, box.adjusted(plan.peaks, 0, 0, 0), entry.where, colors.muted)
                write(painter, box, entry.rate, colors.muted, RIGHT)
            if self.hasFocus():
                paint_focus(painter, box)
