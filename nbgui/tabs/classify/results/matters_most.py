"""The Result page's short list of the columns that matter most."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from nbcore.insight.importance import bar_lengths, importances, rated
from nbcore.insight.rates import class_to_follow, model_rates
from nbcore.messages import quoted
from nbcore.model.trained import Trained
from nbcore.progress import Progress, stage, watched
from nbcore.wording import columns
from nbcore.wording.rates import RateWording, band_name, left_aside, rate_texts
from nbgui import theme
from nbgui.tasks import Job
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, caption, down, scrolling
from nbgui.widgets.painting import RIGHT, broken, paint_bar, paint_focus, write, write_lines
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.rate_bars import RateBars
from nbgui.widgets.text import tooltip

_FEW_LINES, _MOST_LINES = 2, 10
_UNBOUNDED = 2**24 - 1
_LEAST_PITCH, _USUAL_PITCH, _MOST_PITCH = 24, 34, 44
_BAR_HEIGHT, _LEAST_BAR, _GAP = 14, 56, 12
# Longer names are cut, rather than lose where the class is commonest.
_WORDY_WIDTH, _LEAST_NAMES = 380, 150


@dataclass(frozen=True)
class _Entry:
    name: str
    # The bar's length from 0 to 1, and the figure that it stands for.
    length: float
    share: str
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
        self.chart.show_entries("", [], "")
        self._under.hide()

    def _show(self, found: tuple[RateWording, list[_Entry], str]) -> None:
        leading, entries, key = found
        has_room = len(entries) <= _FEW_LINES
        lines = theme.scaled(_USUAL_PITCH) * (len(entries) + 1 + bool(key))
        self.chart.setMaximumHeight(lines if has_room else _UNBOUNDED)
        self.chart.setMinimumHeight(lines if has_room else theme.scaled(3 * _LEAST_PITCH))
        heading = f"Where {quoted(leading.classes[leading.index], 20)} is commonest"
        self.chart.show_entries(heading, entries, key)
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


def _entries(result: Trained, progress: Progress) -> tuple[RateWording, list[_Entry], str]:
    """With the rates of the first, and what must be said under them."""
    model, ranked = result.model, importances(result, progress)
    leading = dict(islice(rated(ranked).items(), _MOST_LINES))
    rates = [model_rates(result, name) for name in watched(leading, stage(progress, 1, 1))]
    index = class_to_follow(result, rates[0])
    told = [RateWording(each, model.recipe.target, model.classes, index) for each in rates]
    peaks = [each.peak(index) for each in rates]
    known = [peak for peak in peaks if peak]
    texts = dict(zip(known, rate_texts(known, index), strict=True))
    entries = [
        _Entry(
            name,
            length,
            columns.influence(each),
            band_name(peak, quotes=True) if peak else "",
            texts[peak] if peak else "",
            f"{said.finding} {columns.importance_note(model, name, each)}",
        )
        for (name, each), length, peak, said in zip(
            leading.items(), bar_lengths(leading), peaks, told, strict=True
        )
    ]
    return told[0], entries, columns.weakness(ranked) or left_aside(rates, index)


class _Chart(QWidget):
    """As many lines as fit, under their headings."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setToolTip(tooltip(columns.INFLUENCE_MEANING))
        self.lines = [_Line(self) for _ in range(_MOST_LINES)]
        self.plan = _Plan()
        self._entries: list[_Entry] = []
        self._where = self._aside = ""

    def show_entries(self, where: str, entries: list[_Entry], aside: str) -> None:
        self._where, self._entries, self._aside = where, entries, aside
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
                write(painter, head.adjusted(plan.bars, 0, 0, 0), columns.INFLUENCE, ink)
                write(painter, head.adjusted(plan.peaks, 0, 0, 0), self._where, ink)
                last = max(line.geometry().bottom() for line in self.lines if line.entry)
                painter.fillRect(plan.peaks - _GAP + 2, 4, 1, last - 8, QColor(theme.scheme().line))
                write(painter, head.translated(0, last + 1), self._aside, ink, RIGHT)
            else:
                write(painter, head, "Each one's share of the influence", ink)

    def _head(self) -> int:
        return self.fontMetrics().height() + 6

    def _arrange(self) -> None:
        room = self.height() - self._head() * (1 + bool(self._aside))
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
        shares = max(measure(each.share) for each in entries) + _GAP
        names = max(measure(each.name) for each in entries) + _GAP
        names = min(names, width - shares - _LEAST_BAR)
        peaks = max(small(each.where) + small(each.rate) + _GAP for each in entries)
        peaks = max(peaks, small(self._where) + 2)
        left = width - max(shares + _LEAST_BAR, small(columns.INFLUENCE)) - _GAP - peaks
        if left < min(names, theme.scaled(_LEAST_NAMES)):
            return _Plan(names, width - names - shares)
        names = min(names, left)
        return _Plan(names, width - names - shares - _GAP - peaks, width - peaks)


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
            self.setAccessibleName(f"{entry.name}, {entry.share}")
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
            self._write_name(painter, QRect(0, 0, plan.bars - _GAP + 2, box.height()), entry.name)
            paint_bar(painter, bar, colors.bar)
            write(painter, box.adjusted(round(bar.right()) + 8, 0, 0, 0), entry.share, colors.text)
            if plan.peaks:
                painter.setFont(theme.font("caption"))
                write(painter, box.adjusted(plan.peaks, 0, 0, 0), entry.where, colors.muted)
                write(painter, box, entry.rate, colors.muted, RIGHT)
            if self.hasFocus():
                paint_focus(painter, box)

    def _write_name(self, painter: QPainter, box: QRect, name: str) -> None:
        """A long one is smaller, on as many lines as there is room for."""
        lines = [name]
        if painter.fontMetrics().horizontalAdvance(name) > box.width():
            painter.setFont(theme.font("caption"))
            metrics = painter.fontMetrics()
            lines = broken(name, metrics, box.width(), box.height() // metrics.height())
        write_lines(painter, box, lines, theme.scheme().text)
        painter.setFont(self.font())
